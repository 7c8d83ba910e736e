"""TOML as people type it: keys in any case, bounded in shape, with faults named by line."""

import re
import tomllib
from functools import cached_property
from typing import Any

import tomli_w

from wartable.engine.errors import RecordError, quote
from wartable.engine.options import canonical
from wartable.engine.words import printable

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
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[`~]*+[ \t]*+\w*+[ \t]*+$", re.MULTILINE)
"""A Markdown fence, copied with the text from a chat or a page."""
_CONTROL = re.compile(r"[\x01-\x08\x0b-\x1f\x7f]")
_CURLY = re.compile("[\u2018-\u201f«»]")
_BARE_WORD = re.compile(r"\s*([\w-]+)\s*=\s*([A-Za-z][\w -]*?)\s*$")


class Document:
    """A parsed file that can still say on which line a key stood."""

    def __init__(self, text: str, name: str) -> None:
        self.name = printable(name)
        self.text = text
        self._skeleton, strings = _STRING_OR_COMMENT.subn(_blank_out, text, MAX_STRUCTURE)
        if strings == MAX_STRUCTURE:
            raise self.fault(None, f"{MAX_STRUCTURE:,} strings and comments are over the limit")
        # `_toml` is what is parsed. It and the skeleton keep every offset of the text.
        self._toml = _STRING_OR_COMMENT.sub(_blank_comment, text) if _CONTROL.search(text) else text
        if "```" in text or "~~~" in text:
            self._blank_fences()
        self._check_shape()
        self.table = self.fold_keys(self._parse())

    def fault(self, line: int | None, message: str) -> RecordError:
        return RecordError(f"{self.place(line)}: {message}")

    def place(self, line: int | None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    def line_of(self, key: str) -> int | None:
        """The line that sets a key or opens its table."""
        sets = rf"{re.escape(key[:200])}[ \t]*+[=\].]"
        found = re.search(rf"(?im)^[ \t\[]*+{sets}", self._skeleton)
        found = found or re.search(rf"(?i)(?<![\w-]){sets}", self._skeleton)
        return self.line_at(found.start()) if found else None

    def first_line_in(self, key: str) -> int | None:
        """The line on which the text of a key's string begins."""
        line = self.line_of(key)
        opens = line and self._toml.split("\n", line)[line - 1].endswith(('"""', "'''"))
        return line + 1 if line and opens else line

    def line_within(self, key: str, row: int) -> int | None:
        """The line of a row of a key's string, counted from its first row that is not blank."""
        first = self.first_line_in(key)
        if first is None or first == self.line_of(key):
            return None
        lines = self._toml.split("\n")[first - 1 :]
        return first + next((n for n, line in enumerate(lines) if line.strip()), 0) + row - 1

    def fold_keys(self, table: dict[str, Any]) -> dict[str, Any]:
        folded: dict[str, Any] = {}
        for key, value in table.items():
            if canonical(key) in folded:
                raise self.fault(self.line_of(key), f"{quote(key)} is set twice; keep one")
            folded[canonical(key)] = value
        return folded

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    @cached_property
    def outline(self) -> str:
        """The text with each string turned into a run of quotes, and each comment into spaces."""
        return _STRING_OR_COMMENT.sub(
            lambda found: (" " if found[0][0] == "#" else '"') * len(found[0]), self._toml
        )

    def span_of(self, key: str) -> tuple[int, int] | None:
        """Where the value of a key that stands above every table begins and ends."""
        return self._top_keys.get(key)

    @property
    def end_of_top(self) -> int:
        """The end of the line that sets the last key above every table."""
        end = max(end for _, end in self._top_keys.values())
        return end + len(self.text[end:].partition("\n")[0])

    @cached_property
    def _top_keys(self) -> dict[str, tuple[int, int]]:
        spans, depth, key, start = {}, 0, "", 0
        for line in re.finditer(r"\S(?:.*\S)?", self.outline):
            if depth == 0:
                if line[0].startswith("["):
                    break
                name, _, value = line[0].partition("=")
                key = canonical(self._toml[line.start() :][: len(name)]).strip("\"'")
                start = line.end() - len(value.lstrip())
            depth += sum(map(line[0].count, "[{")) - sum(map(line[0].count, "]}"))
            spans[key] = start, line.end()
        return spans

    def _blank_fences(self) -> None:
        pieces, start = [], 0
        for fence in _FENCE.finditer(self._toml):
            # A fence inside a string is the string's own, unless it is all that a chat added.
            if self._skeleton[fence.start() : fence.end()].strip() or fence[0].strip() == "```":
                pieces += [self._toml[start : fence.start()], _blank_out(fence)]
                start = fence.end()
        self._toml = "".join(pieces) + self._toml[start:]
        self._skeleton = _FENCE.sub(_blank_out, self._skeleton)

    def _check_shape(self) -> None:
        skeleton = self._skeleton
        if len(skeleton) - sum(map(skeleton.count, " \t\n")) > MAX_STRUCTURE:
            message = f"more than {MAX_STRUCTURE:,} characters of keys and values, the limit"
            raise self.fault(None, message)
        if curly := _CURLY.search(skeleton):
            message = f'{curly[0]} is a curly quote; type a straight " instead'
            raise self.fault(self.line_at(curly.start()), message)
        depth = dots = 0
        for mark in re.finditer(r"[\[\]{}.=,]", skeleton):
            depth += (mark[0] in "[{") - (mark[0] in "]}")
            dots = dots + 1 if mark[0] == "." else 0
            if depth + dots > MAX_NESTING:
                message = f"nested more than {MAX_NESTING} deep, the limit"
                raise self.fault(self.line_at(mark.start()), message)

    def _parse(self) -> dict[str, Any]:
        pieces, start = [], 0
        for word in _CAPITAL_SWITCH.finditer(self._skeleton):
            pieces += [self._toml[start : word.start()], word[0].lower()]
            start = word.end()
        try:
            return tomllib.loads("".join(pieces) + self._toml[start:])
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_fault(str(error)) from None
        except ValueError:
            raise self.fault(None, "a number has far too many digits") from None

    def _syntax_fault(self, complaint: str) -> RecordError:
        reason, _, where = complaint.partition(" (at ")
        lines = self._toml.rstrip("\n").split("\n")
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


def spell_toml(value: object) -> str:
    """A value as TOML on one line."""
    if isinstance(value, dict):
        pairs = (f"{spell_key(key)} = {spell_toml(inner)}" for key, inner in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spell_toml, value))}]"
    return tomli_w.dumps({"v": value})[len("v = ") : -1]


def spell_key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _blank_comment(match: re.Match[str]) -> str:
    return _blank_out(match) if match[0][0] == "#" else match[0]


def _blank_out(match: re.Match[str]) -> str:
    """Spaces in place of a string or comment, so that offsets and lines stay true."""
    return "\n".join(" " * len(line) for line in match[0].split("\n"))
