"""Streams: files, text on top of bytes, and both in memory."""

from __future__ import annotations

import sys

import _os  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn, Self

SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
DEFAULT_BUFFER_SIZE = 8192
_NEWLINES = (None, "", "\n", "\r", "\r\n")
_TOO_MANY_FILES = 24


class UnsupportedOperation(OSError, ValueError):
    pass


def _integer(value: Any) -> int:
    if not hasattr(type(value), "__index__"):
        raise TypeError(f"'{type(value).__name__}' object cannot be interpreted as an integer")
    return int(value.__index__())


def _limit(size: Any) -> int:
    if size is None:
        return -1
    if not hasattr(type(size), "__index__"):
        raise TypeError(f"argument should be integer or None, not '{type(size).__name__}'")
    return _integer(size)


def _bytes(data: Any, size: int | None = None) -> bytes:
    if type(data) is not bytes:
        try:
            data = bytes(memoryview(data))
        except TypeError:
            raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'") from None
    return data if size is None else data[:size]  # type: ignore[no-any-return]


def _line_end(text: str, start: int, newline: str | None) -> int:
    """Where the line that begins at `start` ends, or -1 if it has no line break."""
    if newline:
        at = text.find(newline, start)
        return at + len(newline) if at >= 0 else -1
    feed = text.find("\n", start)
    back = text.find("\r", start, len(text) if feed < 0 else feed)
    if back >= 0 and back != feed - 1:
        return back + 1
    return feed + 1 or -1


def _universal(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class IOBase:
    _closed = False
    _CLOSED_MESSAGE = "I/O operation on closed file."

    @property
    def closed(self) -> bool:
        return self._closed

    def _check(self) -> None:
        if self.closed:
            raise ValueError(self._CLOSED_MESSAGE)

    def close(self) -> None:
        if not self._closed:
            try:
                self.flush()
            finally:
                self._closed = True

    def flush(self) -> None:
        self._check()

    def readable(self) -> bool:
        return False

    def writable(self) -> bool:
        return False

    def seekable(self) -> bool:
        return False

    def isatty(self) -> bool:
        self._check()
        return False

    def fileno(self) -> int:
        raise UnsupportedOperation("fileno")

    def seek(self, offset: int, whence: int = 0, /) -> int:
        raise UnsupportedOperation("seek")

    def tell(self) -> int:
        return self.seek(0, SEEK_CUR)

    def truncate(self, size: int | None = None, /) -> int:
        raise UnsupportedOperation("truncate")

    def readline(self, size: int | None = -1, /) -> Any:
        size, line = _limit(size), bytearray()
        while len(line) != size and not line.endswith(b"\n") and (byte := self.read(1)):  # type: ignore[attr-defined]
            line += byte
        return bytes(line)

    def readlines(self, hint: int | None = -1, /) -> list[Any]:
        hint, lines, total = _limit(hint), [], 0
        for line in self:
            lines.append(line)
            total += len(line)
            if 0 < hint <= total:
                break
        return lines

    def writelines(self, lines: Iterable[Any], /) -> None:
        self._check()
        for line in lines:
            self.write(line)  # type: ignore[attr-defined]

    def __iter__(self) -> Self:
        self._check()
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def __enter__(self) -> Self:
        self._check()
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


class RawIOBase(IOBase):
    def read(self, size: int = -1, /) -> bytes | None:
        if size < 0:
            return self.readall()
        buffer = bytearray(size)
        count = self.readinto(buffer)  # type: ignore[attr-defined]
        return None if count is None else bytes(buffer[:count])

    def readall(self) -> bytes:
        data = bytearray()
        while part := self.read(256):
            data += part
        return bytes(data)


class BufferedIOBase(IOBase):
    def read(self, size: int | None = -1, /) -> bytes:
        raise UnsupportedOperation("read")

    def read1(self, size: int | None = -1, /) -> bytes:
        return self.read(size)

    def write(self, data: Any, /) -> int:
        raise UnsupportedOperation("write")

    def readinto(self, buffer: Any, size: int | None = None, /) -> int:
        view = memoryview(buffer)
        if view.readonly:
            raise TypeError(f"readinto() argument must be read-write bytes-like object, not {type(buffer).__name__}")
        view = view.cast("B")[:size]
        data = self.read(len(view))
        view[: len(data)] = data
        return len(data)


class TextIOBase(IOBase):
    encoding: str | None = None
    errors: str | None = None

    def read(self, size: int | None = -1, /) -> str:
        raise UnsupportedOperation("read")

    def readline(self, size: int | None = -1, /) -> str:
        raise UnsupportedOperation("readline")

    def write(self, text: str, /) -> int:
        raise UnsupportedOperation("write")


class _InMemory(IOBase):
    _position = 0

    def readable(self) -> bool:
        self._check()
        return True

    writable = seekable = readable

    def _take(self, content: Any, size: int, end: int = -1) -> Any:
        """Reads up to `size` items and not past `end`, where a negative number is no limit."""
        start = self._position
        end = len(content) if end < 0 else end
        part = content[start : end if size < 0 else min(end, start + size)]
        self._position += len(part)
        return part


class BytesIO(_InMemory, BufferedIOBase):
    def __init__(self, initial_bytes: Any = None) -> None:
        self._data = bytearray(b"" if initial_bytes is None else _bytes(initial_bytes))
        self._position = 0

    def getvalue(self) -> bytes:
        self._check()
        return bytes(self._data)

    def getbuffer(self) -> memoryview:
        self._check()
        return memoryview(self._data)

    def read(self, size: int | None = -1, /) -> bytes:
        self._check()
        return bytes(self._take(self._data, _limit(size)))

    def readline(self, size: int | None = -1, /) -> bytes:
        self._check()
        size, start = _limit(size), self._position
        feed = self._data.find(b"\n", start, None if size < 0 else start + size)
        return bytes(self._take(self._data, size, feed + 1 or -1))

    def write(self, data: Any, size: int | None = None, /) -> int:
        self._check()
        if data := _bytes(data, size):
            start = self._position
            if start > len(self._data):
                self._data += bytes(start - len(self._data))
            self._data[start : start + len(data)] = data
            self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._check()
        offset = _integer(offset)
        if whence not in (0, 1, 2):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if offset < 0 and whence == SEEK_SET:
            raise ValueError(f"negative seek value {offset}")
        self._position = max(0, (0, self._position, len(self._data))[whence] + offset)
        return self._position

    def truncate(self, size: int | None = None, /) -> int:
        self._check()
        size = self._position if size is None else _limit(size)
        if size < 0:
            raise ValueError(f"negative size value {size}")
        del self._data[size:]
        return size


class StringIO(_InMemory, TextIOBase):
    _CLOSED_MESSAGE = "I/O operation on closed file"
    line_buffering = False

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline not in _NEWLINES:
            raise ValueError(f"illegal newline value: {newline!r}")
        if initial_value is not None and not isinstance(initial_value, str):
            raise TypeError(f"initial_value must be str or None, not {type(initial_value).__name__}")
        # Appended text stays in pieces until it is read, so that many small writes are not quadratic.
        self._pieces: list[str] = []
        self._length = self._position = 0
        self._newline = newline
        StringIO.write(self, initial_value or "")
        self._position = 0

    def _text(self) -> str:
        self._check()
        if len(self._pieces) != 1:
            self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    def getvalue(self) -> str:
        return self._text()

    def read(self, size: int | None = -1, /) -> str:
        return self._take(self._text(), _limit(size))  # type: ignore[no-any-return]

    def readline(self, size: int | None = -1, /) -> str:
        text = self._text()
        return self._take(text, _limit(size), _line_end(text, self._position, self._newline))  # type: ignore[no-any-return]

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type(text).__name__}'")
        self._check()
        count, start, newline = len(text), self._position, self._newline
        if newline != "\n":
            text = _universal(text) if newline is None else text.replace("\n", newline or "\n")
        if count:
            if start == self._length:
                self._pieces.append(text)
            else:
                old = self._text()
                self._pieces = [old[:start].ljust(start, "\0"), text, old[start + len(text) :]]
            self._position += len(text)
            self._length = max(self._length, self._position)
        return count

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._check()
        offset = _integer(offset)
        if whence not in (0, 1, 2):
            raise ValueError(f"Invalid whence ({whence}, should be 0, 1 or 2)")
        if offset < 0 and whence == SEEK_SET:
            raise ValueError(f"Negative seek position {offset}")
        if offset and whence:
            raise OSError("Can't do nonzero cur-relative seeks")
        self._position = (offset, self._position, self._length)[whence]
        return self._position

    def truncate(self, size: int | None = None, /) -> int:
        size = self._position if size is None else _limit(size)
        if size < 0:
            raise ValueError(f"Negative size value {size}")
        self._pieces = [self._text()[:size]]
        self._length = min(self._length, size)
        return size


class FileIO(BufferedIOBase):
    """A file of bytes. The platform does the buffering."""

    _closed = True

    def __init__(self, file: Any, mode: str = "r") -> None:
        self.name = _os.fspath(file)
        self.mode = mode.replace("b", "").replace("+", "") + ("b+" if "+" in mode else "b")
        self._reads = "r" in mode or "+" in mode
        self._writes = "r" not in mode or "+" in mode
        try:
            self._number: int = _os.open(self.name, mode)
        except OSError as error:
            if error.errno != _TOO_MANY_FILES:
                raise
            # Files that were dropped unclosed are closed by the collector.
            __import__("gc").collect()
            self._number = _os.open(self.name, mode)
        self._closed = False
        if "a" in mode:
            self.seek(0, SEEK_END)

    def __del__(self) -> None:
        # At exit other finalizers may still write, and the platform flushes what is left open.
        if not sys.is_finalizing():
            FileIO.close(self)

    def __repr__(self) -> str:
        return f"<_io.{type(self).__name__} name={self.name!r}>"

    def _refuse(self, action: str) -> NoReturn:
        raise ValueError(f"{action} of closed file") if self._closed else UnsupportedOperation(action)

    def close(self) -> None:
        if not self._closed:
            self._closed, self._reads, self._writes = True, False, False
            _os.close(self._number)

    def fileno(self) -> int:
        self._check()
        return self._number

    def flush(self) -> None:
        _os.flush(self.fileno())

    def readable(self) -> bool:
        self._check()
        return self._reads

    def writable(self) -> bool:
        self._check()
        return self._writes

    def seekable(self) -> bool:
        try:
            self.tell()
        except OSError:
            return False
        return True

    def read(self, size: int | None = -1, /) -> bytes:
        return _os.read(self._number, _limit(size), False) if self._reads else self._refuse("read")  # type: ignore[no-any-return]

    def readline(self, size: int | None = -1, /) -> bytes:
        size = size if type(size) is int else _limit(size)
        return _os.read(self._number, size, True) if self._reads else self._refuse("readline")  # type: ignore[no-any-return]

    def write(self, data: Any, size: int | None = None, /) -> int:
        return _os.write(self._number, _bytes(data, size)) if self._writes else self._refuse("write")  # type: ignore[no-any-return]

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._refuse("seek") if self._closed else _os.seek(self._number, offset, whence)  # type: ignore[no-any-return]

    def truncate(self, size: int | None = None, /) -> int:
        if not self._writes:
            self._refuse("truncate")
        size = self.tell() if size is None else _limit(size)
        _os.truncate(self._number, size)
        return size


class BufferedReader(FileIO):
    pass


class BufferedWriter(FileIO):
    pass


class BufferedRandom(FileIO):
    pass


class TextIOWrapper(TextIOBase):
    """Text in UTF-8 or a one-byte encoding, on top of a stream of bytes."""

    encoding: str
    errors: str
    mode: str

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        if newline not in _NEWLINES:
            raise ValueError(f"illegal newline value: {newline}")
        self.buffer, self.line_buffering, self.write_through = buffer, line_buffering, write_through
        self.encoding, self.errors = encoding or "utf-8", errors or "strict"
        self._marked = self.encoding.lower().replace("_", "-") == "utf-8-sig"
        self._codec = "utf-8" if self._marked or encoding == "locale" else self.encoding
        if "\n".encode(self._codec) != b"\n":
            raise LookupError(f"files cannot be in the encoding {encoding}")
        self._newline = newline
        self._reads, self._writes = buffer.readable(), buffer.writable()
        # What has been decoded, with its line breaks as they were, and how much of it has been read.
        self._ahead, self._used = "", 0

    def __repr__(self) -> str:
        details = "".join(
            f" {key}={getattr(self, key)!r}" for key in ("name", "mode", "encoding") if hasattr(self, key)
        )
        return f"<_io.TextIOWrapper{details}>"

    @property
    def name(self) -> Any:
        return self.buffer.name

    @property
    def closed(self) -> bool:
        return bool(self.buffer.closed)

    def close(self) -> None:
        self._reads = self._writes = False
        self.buffer.close()

    def detach(self) -> Any:
        self.flush()
        return self.__dict__.pop("buffer")

    def flush(self) -> None:
        self.buffer.flush()

    def fileno(self) -> int:
        return int(self.buffer.fileno())

    def isatty(self) -> bool:
        return bool(self.buffer.isatty())

    def readable(self) -> bool:
        return bool(self.buffer.readable())

    def writable(self) -> bool:
        return bool(self.buffer.writable())

    def seekable(self) -> bool:
        return bool(self.buffer.seekable())

    def _refuse(self, message: str) -> NoReturn:
        self._check()
        raise UnsupportedOperation(message)

    def _decode(self, data: bytes) -> str:
        if self._marked and data.startswith(b"\xef\xbb\xbf") and self.buffer.tell() == len(data):
            data = data[3:]
        return data.decode(self._codec, self.errors)

    def _next_piece(self, size: int) -> str:
        """Reads up to `size` characters, and not past a line break. Empty at the end."""
        text, start = self._ahead, self._used
        if start == len(text):
            data = self.buffer.readline(DEFAULT_BUFFER_SIZE)
            if len(data) == DEFAULT_BUFFER_SIZE:
                # Stop only where neither a character nor a CR LF can be cut in two.
                data = bytearray(data)
                while (data[-1] > 127 or data[-1] == 13) and (more := self.buffer.read(1)):
                    data += more
            text = self._ahead = self._decode(data)
            start = 0
        end = _line_end(text, start, self._newline)
        piece = text[start : min(len(text) if end < 0 else end, len(text) if size < 0 else start + size)]
        self._used = start + len(piece)
        if self._newline is not None or "\r" not in piece:
            return piece
        if piece[-1] == "\r" and text.startswith("\n", self._used):
            self._used += 1
        return _universal(piece)

    def _gather(self, size: int, endings: tuple[str, ...]) -> str:
        pieces = []
        while size and (piece := self._next_piece(size)):
            pieces.append(piece)
            size -= len(piece)
            if piece.endswith(endings):
                break
        return "".join(pieces)

    def read(self, size: int | None = -1, /) -> str:
        if not self._reads:
            self._refuse("not readable")
        if (size := _limit(size)) >= 0:
            return self._gather(size, ())
        text = self._ahead[self._used :] + self._decode(self.buffer.read())
        self._ahead, self._used = "", 0
        return _universal(text) if self._newline is None else text

    def readline(self, size: int | None = -1, /) -> str:
        if not self._reads:
            self._refuse("not readable")
        return self._gather(
            size if type(size) is int else _limit(size), (self._newline,) if self._newline else ("\n", "\r")
        )

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if not self._writes:
            self._refuse("not writable")
        if self._ahead:
            self.seek(0, SEEK_CUR)
        if self._marked and not self.buffer.tell():
            self.buffer.write(b"\xef\xbb\xbf")
        self.buffer.write(
            (text.replace("\n", self._newline) if self._newline else text).encode(self._codec, self.errors)
        )
        if self.line_buffering and "\n" in text:
            self.flush()
        return len(text)

    def tell(self) -> int:
        self._check()
        return int(self.buffer.tell()) - len(self._ahead[self._used :].encode(self._codec, self.errors))

    def seek(self, cookie: int, whence: int = 0, /) -> int:
        self._check()
        if whence not in (0, 1, 2):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if cookie and whence:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == SEEK_CUR else 'end'}-relative seeks")
        if cookie < 0:
            raise ValueError(f"negative seek position {cookie}")
        if whence == SEEK_CUR:
            cookie, whence = self.tell(), SEEK_SET
        self._ahead, self._used = "", 0
        return int(self.buffer.seek(cookie, whence))

    def truncate(self, pos: int | None = None, /) -> int:
        here = self.seek(0, SEEK_CUR)
        return int(self.buffer.truncate(here if pos is None else pos))


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
) -> Any:
    """Opens a file and returns a stream."""
    if not isinstance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
    if mode.strip("rwxabt+") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if "b" in mode and "t" in mode:
        raise ValueError("can't have text and binary mode at once")
    if (count := sum(letter in mode for letter in "rwxa")) > 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if not count:
        raise ValueError("Must have exactly one of create/read/write/append mode and at most one plus")
    stream: Any = BufferedRandom if "+" in mode else BufferedReader if "r" in mode else BufferedWriter
    if isinstance(file, int):
        stream, buffering = _Standard, buffering or -1
    elif not closefd:
        raise ValueError("Cannot use closefd=False with file name")
    if "b" in mode:
        for name, value in (("an encoding", encoding), ("an errors", errors), ("a newline", newline)):
            if value is not None:
                raise ValueError(f"binary mode doesn't take {name} argument")
        return (stream if _integer(buffering) else _Unbuffered)(file, mode)
    if not _integer(buffering):
        raise ValueError("can't have unbuffered text I/O")
    # A wrong argument is found before the file is emptied.
    TextIOWrapper(IOBase(), encoding, errors, newline)
    text = TextIOWrapper(stream(file, mode.replace("t", "")), encoding, errors, newline, buffering == 1)
    text.mode = mode
    return text


class _Unbuffered(FileIO):
    def write(self, data: Any, size: int | None = None, /) -> int:
        count = super().write(data, size)
        self.flush()
        return count


class _Standard(BufferedIOBase):
    """Standard input, output or error, opened by its number."""

    def __init__(self, number: int, mode: str) -> None:
        if not 0 <= number <= 2:
            raise OSError(9, _os.strerror(9))
        stream: Any = (sys.__stdin__, sys.__stdout__, sys.__stderr__)[number]
        self.name, self.mode = number, mode
        for method in ("read", "readline", "write", "flush", "readable", "writable", "fileno", "isatty"):
            setattr(self, method, getattr(stream.buffer, method))
