# needs: introspection
# anthill only: the instructions are not CPython's
import dis
import io


def loop(items):
    return [len(item) - 1 for item in items if item], -3


dis.dis(loop)
dis.dis("import a")

listing = io.StringIO()
dis.dis("class A: pass", file=listing)
print([name in listing.getvalue() for name in ("LOAD_BUILD_CLASS", "MAKE_FUNCTION", "Disassembly of <code object A")])
