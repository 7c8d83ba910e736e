"""TOML as people type it: keys in any case, bounded in shape, with faults named by line."""

import re
import tomllib
from typing import Any

from wartable.engine.errors import RecordError, quote
from wartable.engine.options import canonical

MAX_NESTING = 16
MAX_STRUCTURE = 100_000
"""Characters outside strings and comments, apart from spaces and blank lines."""

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5}|\\?\Z)'''
    r"""|'''(?:[^']++|'(?!''))*+(?:'{3,5}|\Z)"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_CAPITAL_SWITCH = re.compile(r"(?:T(?<![\w-]T)(?:rue|RUE)|F(?<![\w-]F)(?:alse|ALSE))(?![\w-]| *+=)")
_FENCE = re.compile(r"^```(?:toml)?[ \t]*+$", re.MULTILINE)  # copied with it from a chat or a page
_CURLY = re.compile("[\u2018-\u201f«»]")
_BARE_WORD = re.compile(r"\s*([\w-]+)\s*=\s*([A-Za-z][\w -]*?)\s*$")


class Document:
    """A parsed file that can still say on which line a key stood."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        text = _FENCE.sub("", text) if "```" in text else text
        self._skeleton, strings = _STRING_OR_COMMENT.subn(_blank_out, text, MAX_STRUCTURE)
        if strings == MAX_STRUCTURE:
            raise self.fault(None, f"{MAX_STRUCTURE:,} strings and comments are over the limit")
        self._text = text
        self._check_shape()
        self.table = self.fold_keys(self._parse())

    def fault(self, line: int | None, message: str) -> RecordError:
        return RecordError(f"{self.place(line)}: {message}")

    def place(self, line: int | None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    def line_of(self, key: str) -> int | None:
        """The line that sets a key or opens its table."""
        found = re.search(rf"(?i)(?<![\w-]){re.escape(key[:200])}[ \t]*+[=\]]", self._skeleton)
        return self._line_at(found.start()) if found else None

    def first_line_in(self, key: str) -> int | None:
        """The line on which the text of a key's string begins."""
        line = self.line_of(key)
        opens = line and self._text.split("\n", line)[line - 1].endswith(('"""', "'''"))
        return line + 1 if line and opens else line

    def fold_keys(self, table: dict[str, Any]) -> dict[str, Any]:
        folded: dict[str, Any] = {}
        for key, value in table.items():
            if canonical(key) in folded:
                raise self.fault(self.line_of(key), f"{quote(key)} is set twice; keep one")
            folded[canonical(key)] = value
        return folded

    def _line_at(self, offset: int) -> int:
        return self._skeleton.count("\n", 0, offset) + 1

    def _check_shape(self) -> None:
        skeleton = self._skeleton
        if len(skeleton) - sum(map(skeleton.count, " \t\n")) > MAX_STRUCTURE:
            message = f"more than {MAX_STRUCTURE:,} characters of keys and values, the limit"
            raise self.fault(None, message)
        if curly := _CURLY.search(skeleton):
            message = f'{curly[0]} is a curly quote; type a straight " instead'
            raise self.fault(self._line_at(curly.start()), message)
        depth = dots = 0
        for mark in re.finditer(r"[\[\]{}.=,]", skeleton):
            depth += (mark[0] in "[{") - (mark[0] in "]}")
            dots = dots + 1 if mark[0] == "." else 0
            if depth + dots > MAX_NESTING:
                message = f"nested more than {MAX_NESTING} deep, the limit"
                raise self.fault(self._line_at(mark.start()), message)

    def _parse(self) -> dict[str, Any]:
        pieces, start = [], 0
        for word in _CAPITAL_SWITCH.finditer(self._skeleton):
            pieces += [self._text[start : word.start()], word[0].lower()]
            start = word.end()
        try:
            return tomllib.loads("".join(pieces) + self._text[start:])
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_fault(str(error)) from None
        except ValueError:
            raise self.fault(None, "a number has far too many digits") from None

    def _syntax_fault(self, complaint: str) -> RecordError:
        reason, _, where = complaint.partition(" (at ")
        lines = self._text.rstrip("\n").split("\n")
        at = re.match(r"line (\d+)", where)
        line = min(int(at[1]), len(lines)) if at else len(lines)
        if _CURLY.search(lines[line - 1]):
            return self.fault(line, 'this line has a curly quote; type a straight " instead')
        if bare := _BARE_WORD.match(lines[line - 1][:200].partition("#")[0]):
            return self.fault(line, f'a word needs quotes: write {bare[1]} = "{bare[2]}"')
        if reason == "Cannot overwrite a value":
            return self.fault(line, "this key is set twice; keep one")
        if reason == "Unterminated string" or reason.startswith("Illegal character '\\n'"):
            return self.fault(line, "a quote is opened and never closed")
        reason = reason[:1].lower() + reason[1:100]
        return self.fault(line, f"not valid TOML ({reason}): {quote(lines[line - 1].strip())}")


def _blank_out(match: re.Match[str]) -> str:
    """Spaces in place of a string or comment, so that offsets and lines stay true."""
    return "\n".join(" " * len(line) for line in match[0].split("\n"))
