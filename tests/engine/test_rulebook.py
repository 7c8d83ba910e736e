import dataclasses
import itertools
from xml.etree import ElementTree

import pytest

from wartable.engine import Number, Switch, Variant, WartableError, find_entry
from wartable.engine.display.pictures import picture, tag, text, use
from wartable.engine.display.rulebook import rulebook

ART = """<svg xmlns="http://www.w3.org/2000/svg">
  <defs><linearGradient id="shine"/></defs>
  <symbol id="disc"><circle r="1" fill="url(#shine)"/></symbol>
  <symbol id="pile"><use href="#disc"/></symbol>
  <symbol id="spare"/>
</svg>"""
ART_MODULE = """
from wartable.engine import Layout, Space

def layout(options):
    square = lambda x: ((x, 0), (x + 10, 0), (x + 10, 10), (x, 10))
    return Layout(70, 10, tuple(Space(f"s{n}", n * 10 + 5, 5, square(n * 10)) for n in range(7)))

def draw(view):
    return f'<svg viewBox="0 0 70 10" width="70"><g id="after-{len(view.history)}"/></svg>'
"""
PACKAGES = (f"ruled_game_{number}" for number in itertools.count())


@pytest.fixture
def book(tmp_path, monkeypatch):
    """The rulebook of a Connect Four that has options, art and this `rules.md`."""

    def make(source, **options):
        folder = tmp_path / next(PACKAGES)
        folder.mkdir()
        for name, content in {"__init__.py": "", "art.py": ART_MODULE, "rules.md": source}.items():
            (folder / name).write_text(content, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        declared = (Number("discs", 21, 1, 30, "Red | yellow."), Switch("pop", False, "Pop out."))
        entry = dataclasses.replace(
            find_entry("connect_four"), package=folder.name, options=declared
        )
        return rulebook(Variant.of(entry, None, options))

    return make


def test_the_rules_show_this_variants_numbers_and_passages(book):
    source = '{{ discs | counted("disc") }}\n{% if pop %}\nPop one out.\n{% endif %}\nDone.'
    assert book(source).markdown == "21 discs\nDone.\n"
    assert book(source, discs=1, pop=True).markdown == "1 disc\nPop one out.\nDone.\n"


def test_the_options_table_comes_from_the_declarations(book):
    table = book("{{ options_table }}", discs=5).markdown
    assert "| `discs` | 5 | 1 to 30 | Red \\| yellow. |" in table
    assert "| `pop` | false | false, true | Pop out. |" in table


def test_a_diagram_is_the_position_after_its_moves_cropped_and_annotated(book):
    made = book(
        '{{ diagram("two", "Two discs.", "drop 1; drop 2", around="s2 s3", rings="s2",'
        ' arrows="s2>s3", labels={"s3": "<here>"}) }}'
    )
    assert made.markdown == "![Two discs.](two.svg)\n"
    figure = ElementTree.fromstring(made.figures["two"])
    assert (figure.get("viewBox"), figure.get("width")) == ("16 0 28 10", "28")
    assert figure.find("g").get("id") == "after-2"
    assert figure.find("polygon").get("points") == "20,0 30,0 30,10 20,10"
    assert figure.find("text").text == "<here>"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{{ dics }}", "dics"),
        ("{% if pop %}", "endif"),
        ('{{ diagram("bad", "", "drop 9") }}', "in the diagram bad.*drop 9"),
        ('{{ diagram("bad", "", rings="z9") }}', "unknown space"),
        ('{{ icon("moon") }}', "unknown symbol"),
        ('{{ diagram("a", "") }}{{ diagram("a", "") }}', "two diagrams"),
    ],
)
def test_a_faulty_rules_file_is_named_with_the_cause(book, source, cause):
    with pytest.raises(WartableError, match=f"rules.md of connect_four.*{cause}"):
        book(source)


def test_a_game_with_no_rules_file_gets_a_page_from_its_declarations():
    made = rulebook(Variant.of("connect_four"))
    assert made.markdown.startswith("# Connect Four\n")
    assert "- Four in a line." in made.markdown
    assert "Options" not in made.markdown
    assert list(made.figures) == ["start"]


def test_a_picture_carries_the_art_it_uses_and_no_more(tmp_path):
    art = tmp_path / "art.svg"
    art.write_text(ART, encoding="utf-8")
    parts = [use("pile", 5, 5, 4, color="red"), text("a < b", 1, 1, 2), tag("g", id=None)]
    root = ElementTree.fromstring(picture(10, 10, parts, art, "R & D"))
    assert {element.get("id") for element in root.iter()} == {None, "pile", "disc", "shine"}
    assert "".join(root.itertext()) == "R & Da < b"
