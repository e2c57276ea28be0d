# host only: imports files
import sys

sys.path.insert(0, "modules")
from shop import *
import shop.parts.wheel as wheel
import shop.parts
import loose.item
import replacing

print(PRICE, till.total, wheel is shop.parts.wheel, shop.__doc__, loose.item.VALUE, replacing)
print(wheel.__file__.endswith("modules/shop/parts/wheel.py"), shop.__path__[0].endswith("modules/shop"))
names = {}
exec("from shop.till import *", names)
print(sorted(name for name in names if name != "__builtins__"))
for source in ("import failing", "import failing", "import shop.absent", "import shop.parts.too_high",
               "from shop import absent", "import circular", "import shop.till.x"):
    try:
        exec(source)
    except Exception as error:
        print(type(error).__name__, str(error).split(" (/")[0].split(" (modules")[0].split(" from '/")[0][:28])
print("failing" in sys.modules)
