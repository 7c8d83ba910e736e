"""A study as one HTML file that needs no other, and no script."""

from functools import cache
from html import escape
from importlib import metadata
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from wartable.lab.report.sections import highlights, sections_of
from wartable.lab.studies.study import Study

_HERE = Path(__file__).parent


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _render(template: str, study: Study, boards: bool) -> str:
    return (
        _templates()
        .get_template(template)
        .render(
            study=study,
            highlights=highlights(study),
            sections=[section for section in sections_of(study, boards) if section.blocks],
            credit=study.readings[0].variant.entry.credit if study.readings else "",
            version=metadata.version("wartable"),
        )
    )


def whole_page(study: Study) -> str:
    return _render("page.html", study, boards=True)


def article(study: Study, boards: bool) -> str:
    """The report alone, for a page that brings `report.css`. Boards are the slow part to draw."""
    return _render("article.html", study, boards)


def framed(study: Study) -> str:
    """For a notebook, whose styles must not mix with the report's."""
    size = "width: 100%; height: 44em; border: 0; resize: vertical"
    return (
        f'<iframe title="{escape(study.title)}" style="{size}" sandbox="allow-downloads" '
        f'srcdoc="{escape(whole_page(study))}"></iframe>'
    )
