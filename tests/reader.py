"""Follows a page of the manual as its reader would, in the current folder.

python          runs, in one namespace for the page; with `>>>` it is a doctest
console         each `$ ` line runs and must succeed, unless it ends with `# exit N`. The lines
                shown under it must be among those it prints, in order; `...` stands for anything
title="NAME"    after any language: the block is saved as that file, and is not run
"""

import doctest
import re
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from tests.install.sandbox import through_python


def blocks(page):
    """Each fenced block's language, title, first line and text."""
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if token.type == "fence":
            title = re.search(r'title="(.+)"', token.info)
            yield token.info.partition(" ")[0], title and title[1], token.map[0] + 1, token.content


def follow(page):
    names = {"__name__": "__main__"}
    sys.path.insert(0, str(Path.cwd()))
    for language, title, line, text in blocks(page):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
        elif language in ("python", "pycon") and re.search("^>>> ", text, re.MULTILINE):
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            if runner.run(test, clear_globs=False).failed:
                sys.exit(1)
            names.update(test.globs)
        elif language == "python":
            exec(compile("\n" * line + text, page, "exec"), names)
        elif language == "console":
            for step in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                command, *shown = step.splitlines()
                if fault := _fault(command, shown):
                    sys.exit(f"{page.name}, block at line {line}: `{command}` {fault}")


def _fault(command, shown):
    done = subprocess.run(
        through_python(command),
        shell=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    status = re.search(r"# exit (\d+)$", command)
    if done.returncode != (int(status[1]) if status else 0):
        return f"gave status {done.returncode}:\n{done.stdout}"
    unread = " ".join(done.stdout.split())
    for line in shown:
        for piece in line.split("..."):
            piece = " ".join(piece.split())
            if piece not in unread:
                return f"did not print {line!r}, but:\n{done.stdout}"
            unread = unread[unread.index(piece) + len(piece) :]
    return None


if __name__ == "__main__":
    follow(Path(sys.argv[1]))
