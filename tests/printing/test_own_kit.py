"""The kit of a game from outside: its own images, and no claim that we adapted it."""

import base64
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from types import ModuleType

import numpy as np
import pytest
from PIL import Image

from tests.printing.measuring import pages, words
from wartable.engine import Variant, WartableError, find_entry
from wartable.printing.contract import Papers
from wartable.printing.drawings import drawing
from wartable.printing.making import make_kit
from wartable.printing.order import Order

pytestmark = pytest.mark.slow
MAGENTA = (250, 0, 250)
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M0 0h8v8H0z" fill="#fa00fa"/></svg>'  # noqa: E501


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "kit").mkdir()
    for name in ("card.png", "my photo.jpg", "kit/back.gif", "card.webp", "card.bmp"):
        Image.new("RGB", (8, 8), MAGENTA).save(tmp_path / name)
    (tmp_path / "card.svg").write_text(SQUARE)
    (tmp_path / "broken.png").write_bytes(b"not a picture")
    return tmp_path


@pytest.fixture
def kit_with(folder, monkeypatch):
    """Makes the kit of Connect Four's rules, in a package of its own, with this on its one card."""
    name = f"own_{folder.name}"
    package, kit = ModuleType(name), ModuleType(f"{name}.kit")
    package.__path__, kit.__spec__ = [str(folder)], sys.__spec__
    for module in (package, kit):
        monkeypatch.setitem(sys.modules, module.__name__, module)
    entry = replace(find_entry("connect_four"), package=name)

    def make(markup="", **wishes):
        card = drawing(60, 60, markup)
        kit.on_paper = lambda order: Papers(20, [drawing(40, 40)], [], {"Cards": [card]})
        return make_kit(Order(Variant.of(entry), **wishes)).files

    return make


def pixels_of(pdf):
    drawn = subprocess.check_output(["pdftoppm", "-r", "25.4", "-l", "1", "-"], input=pdf)
    return np.array(Image.open(BytesIO(drawn)), int)


def magenta_in(pdf):
    """In square millimetres."""
    return (abs(pixels_of(pdf) - MAGENTA).max(axis=2) < 20).sum()


@pytest.mark.parametrize(
    "link",
    [
        'href="card.png"',
        "xlink:href='my%20photo.jpg'",
        'href="back.gif"',
        'href="./card.webp"',
        'href="card.bmp"',
        'href="card.svg"',
        'href="{folder}/card.png"',
        'href="file://{folder}/card.png"',
        'href="data:image/png;base64,{data}"',
        'xlink:href="data:image/png;base64,{data}"',
    ],
)
def test_an_image_in_a_card_is_printed(link, kit_with, folder):
    link = link.format(
        folder=folder, data=base64.b64encode((folder / "card.png").read_bytes()).decode()
    )
    files = kit_with(f'<image {link} width="40" height="40"/>')
    assert magenta_in(files["connect_four-cards.pdf"]) == pytest.approx(1600, rel=0.11)


def test_an_image_is_grey_when_ink_is_saved(kit_with):
    files = kit_with('<image xlink:href="card.png" width="40" height="40"/>', ink_saving=True)
    pixels = pixels_of(files["connect_four-cards.pdf"])
    assert np.ptp(pixels, axis=2).max() <= 2 and (pixels[..., 0] < 200).sum() > 1500


def test_an_image_in_the_aid_is_printed(kit_with, folder):
    (folder / "aid.md").write_text("# Aid\n\n![](card.png)\n\nAn icon ![](card.svg) in a line.")
    assert magenta_in(kit_with()["connect_four-player-aid.pdf"]) == pytest.approx(
        8 * 8 + 9 * 9, rel=0.2
    )


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ('<image href="gone.png"/>', '"gone.png": there is no such file'),
        ('<image href="broken.png"/>', "it is not PNG, JPEG"),
        ('<image href="https://example.org/card.png"/>', "nothing is fetched from the web"),
        ("<g>", "the cards of connect_four cannot be typeset"),
    ],
)
def test_a_card_that_cannot_be_printed_gets_one_message(markup, cause, kit_with):
    with pytest.raises(WartableError, match=cause):
        kit_with(markup)


def test_only_a_game_that_we_adapted_is_called_adapted(kit_with):
    for name, pdf in kit_with().items():
        for page in pages(pdf) if name.endswith(".pdf") else ():
            assert "Made with Wartable" in words(page) and "adapt" not in words(page).lower()
