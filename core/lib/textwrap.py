"""Wrapping, filling and indenting text."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["TextWrapper", "wrap", "fill", "dedent", "indent", "shorten"]

# Only ASCII spaces separate words, so that a no-break space does not.
_SPACES = "\t\n\v\f\r "


def _with_plain_spaces(text: str) -> str:
    for space in _SPACES:
        text = text.replace(space, " ")
    return text


def _is_letter(text: str, at: int) -> bool:
    return 0 <= at < len(text) and (text[at] == "_" or text[at].isalnum() and not text[at].isdecimal())


def _split_at_hyphens(word: str) -> list[str]:
    """Splits after a hyphen within a compound, and around a dash of two or more."""
    pieces: list[str] = []
    start, at = 0, word.find("-", 1)
    while at > 0:
        end = at + 1
        while word[end : end + 1] == "-":
            end += 1
        before, after = word[at - 1], word[end : end + 1]
        if end > at + 1:
            if (before.isalnum() or before in "_!\"'&.,?") and (after.isalnum() or after == "_"):
                pieces += word[start:at], word[at:end]
                start = end
        elif (
            _is_letter(word, at - 1)
            and (_is_letter(word, at - 2) or _is_letter(word, at - 3) and word[at - 2] == "-")
            and _is_letter(word, end)
            and _is_letter(word, end + 1 + (word[end + 1 : end + 2] == "-"))
        ):
            pieces.append(word[start:end])
            start = end
        at = word.find("-", end)
    return [*pieces, word[start:]]


def _ends_sentence(word: str) -> bool:
    word = word[:-1] if word[-1:] in "\"'" else word
    return len(word) > 1 and word[-1] in ".!?" and "a" <= word[-2] <= "z"


class TextWrapper:
    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize, self.replace_whitespace = expand_tabs, tabsize, replace_whitespace
        self.fix_sentence_endings, self.drop_whitespace = fix_sentence_endings, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.max_lines, self.placeholder = max_lines, placeholder

    def _split(self, text: str) -> list[str]:
        """The runs of spaces, and the pieces of words that a line may end after."""
        chunks, end = [], 0
        for word in _with_plain_spaces(text).split(" "):
            if word:
                start = text.index(word, end)
                if start > end:
                    chunks.append(text[end:start])
                chunks += _split_at_hyphens(word) if self.break_on_hyphens and "-" in word else [word]
                end = start + len(word)
        return [*chunks, text[end:]] if text[end:] else chunks

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        """Takes the chunks that fit from the end of `pending`."""
        line, left = [], room
        while pending and len(pending[-1]) <= left:
            left -= len(pending[-1])
            line.append(pending.pop())
        if pending and len(pending[-1]) > room:
            word = pending[-1]
            if self.break_long_words:
                cut = left if room > 0 else 1
                hyphen = word.rfind("-", 0, cut) if self.break_on_hyphens and len(word) > cut else 0
                if hyphen > 0 and word[:hyphen].strip("-"):
                    cut = hyphen + 1
                line.append(word[:cut])
                pending[-1] = word[cut:]
                if not pending[-1]:
                    pending.pop()
            elif not line:
                line.append(pending.pop())
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _cut_short(self, lines: list[str], margin: str, line: list[str]) -> None:
        """Ends `lines` with as much of `line` as leaves room for the placeholder."""
        room = self.width - len(self.placeholder)
        size = len(margin) + sum(map(len, line))
        while line and (size > room or not line[-1].strip()):
            size -= len(line.pop())
        if line:
            lines.append(margin + "".join(line) + self.placeholder)
        elif lines and len(lines[-1].rstrip()) <= room:
            lines[-1] = lines[-1].rstrip() + self.placeholder
        else:
            lines.append(margin + self.placeholder.lstrip())

    def wrap(self, text: str) -> list[str]:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            margin = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(margin) + len(self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = _with_plain_spaces(text)
        pending = self._split(text)[::-1]
        for at in range(len(pending) - 1) if self.fix_sentence_endings else ():
            if pending[at] == " " and _ends_sentence(pending[at + 1]):
                pending[at] = "  "
        lines: list[str] = []
        while pending:
            margin = self.subsequent_indent if lines else self.initial_indent
            if self.drop_whitespace and lines and not pending[-1].strip():
                pending.pop()
            line = self._take_line(pending, self.width - len(margin))
            if not line:
                continue
            whole = margin + "".join(line)
            is_all = not pending or self.drop_whitespace and len(pending) == 1 and not pending[0].strip()
            is_last = self.max_lines is not None and len(lines) + 1 >= self.max_lines
            if is_last and (not is_all or len(whole) > self.width):
                self._cut_short(lines, margin, line)
                break
            lines.append(whole)
        return lines

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **options: Any) -> list[str]:
    return TextWrapper(width, **options).wrap(text)


def fill(text: str, width: int = 70, **options: Any) -> str:
    return TextWrapper(width, **options).fill(text)


def shorten(text: str, width: int, **options: Any) -> str:
    return fill(" ".join(text.split()), width, max_lines=1, **options)


def dedent(text: str) -> str:
    lines, margins = text.split("\n"), []
    for number, line in enumerate(lines):
        if rest := line.lstrip(" \t"):
            margins.append(line[: -len(rest)])
        else:
            lines[number] = ""
    margins = margins or [""]
    # What the first and the last in order share, all do.
    first, last, shared = min(margins), max(margins), 0
    while shared < len(first) and first[shared] == last[shared]:
        shared += 1
    return "\n".join([line[shared:] for line in lines])


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    wants_prefix = predicate or str.strip
    return "".join([prefix + line if wants_prefix(line) else line for line in text.splitlines(True)])
