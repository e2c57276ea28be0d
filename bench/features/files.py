"""Files, imports, `exec` and `eval`."""

# mypy: ignore-errors
import os
import sys

N = 37
TURNS = range(100)
SOURCE = "def double(n):\n    return n * 2\nresult = [double(n) for n in range(5)]\n"
CODE = compile("N * 2 + 1", "<feature>", "eval")
FOLDER = sys.argv[0].rpartition("/")[0] if sys.platform != "rp2" else ""
FILE = FOLDER + "/feature"
LINE = "12:00:00,21.5,1013.2,ok\n"
for _name, _text in ((".txt", LINE * 100), ("_module.py", SOURCE)):
    with open(FILE + _name, "w") as _file:
        _file.write(_text)


def import_loaded() -> object:
    import os

    return os is None


def import_from_loaded() -> object:
    from os import stat

    return stat is None


def import_dotted() -> object:
    import os.path

    return os is None


def import_source() -> object:
    sys.path.insert(0, FOLDER or "/")
    module = __import__("feature_module")
    del sys.path[0], sys.modules[module.__name__]
    return module.result


def exec_source() -> object:
    return exec(SOURCE, {})


def eval_source() -> object:
    return eval("N * 2 + 1")


def eval_code() -> object:
    return eval(CODE)


def file_read() -> object:
    with open(FILE + ".txt") as file:
        return file.read()


def file_read_lines() -> object:
    with open(FILE + ".txt") as file:
        return [line for line in file]


def file_read_pieces() -> None:
    with open(FILE + ".txt", "rb") as file:
        while file.read(16):
            pass


def file_read_into() -> None:
    buffer = bytearray(16)
    with open(FILE + ".txt", "rb") as file:
        while file.readinto(buffer):
            pass


def file_write_lines() -> None:
    with open(FILE + ".out", "w") as file:
        for _ in TURNS:
            file.write(LINE)


def file_write_bytes() -> None:
    with open(FILE + ".out", "wb") as file:
        for _ in TURNS:
            file.write(b"0123456789abcdef")


def file_print() -> None:
    with open(FILE + ".out", "w") as file:
        for i in TURNS:
            print(i, "ok", file=file)


def file_stat() -> object:
    return os.stat(FILE + ".txt")[6]
