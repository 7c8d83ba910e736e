import re
import shlex
from base64 import b64decode
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

import wartable
from tests.lab.toys import ALONE, SMALL_ICBM, answer_of, stages, wager
from tools.trials.planted_games import NOUGHTS
from wartable import lab
from wartable.engine import Game, Variant, catalogue, parse_record
from wartable.lab.report import article, whole_page
from wartable.lab.report.terminal import plain_text
from wartable.lab.running.batch import Batch
from wartable.lab.studies.comparison import Compare
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.simulation import Simulate
from wartable.lab.studies.sweep import SweepOver
from wartable.lab.studies.tuning import Tune

SHORT = {
    "icbm": SMALL_ICBM,
    "airships": {"players": 2, "hull": 3, "quiet_turns": 10},
    "nanobots": {"radius": 5, "ships": 2, "turn_limit": 4},
}


def embedded(page, kind):
    return [b64decode(each).decode() for each in re.findall(rf'"data:{kind};base64,(.*?)"', page)]


@pytest.mark.slow
@pytest.mark.parametrize("entry", catalogue(), ids=lambda entry: entry.name)
def test_every_game_gets_a_report_that_stands_alone(entry):
    options = SHORT.get(entry.name, {})
    study = lab.simulate(entry.name, games=4, details=True, **ALONE, **options)
    page = study.html()
    words = unescape(page)
    assert words.index(study.findings[0]) < words.index("Who wins") < words.index(study.command)
    assert "random bot" in words
    assert "<script" not in page
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="(.*?)"', page))
    assert ("Where things happen" in page) == entry.offers("art")
    pictures = embedded(page, r"image/svg\+xml")
    assert pictures
    assert all(ElementTree.fromstring(each).tag.endswith("svg") for each in pictures)
    samples = [Game.from_record(parse_record(each)) for each in embedded(page, "application/toml")]
    assert samples
    assert {tuple(game.moves) for game in samples} <= {tuple(study.game(n).moves) for n in range(4)}


@pytest.mark.slow
def test_a_heat_map_colours_the_spaces_where_it_happened():
    study = lab.simulate("icbm", games=1, details=True, **ALONE, **SMALL_ICBM | {"markers": 1})
    variant = study.results.variant
    spaces = variant.entry.hooks.art.layout(variant.options).spaces
    corners = {"{:g},{:g}".format(*space.outline[0]): space.name for space in spaces}
    painted = [
        {corners[at] for at in re.findall(r'<polygon points="(\S+) [^>]*fill-opacity', picture)}
        for picture in embedded(study.html(), r"image/svg\+xml")
    ]
    aimed = {move.split()[1] for move in study.game(0).moves if move.startswith("aim")}
    assert aimed
    assert aimed in painted


BASE, FEW = wager(seats=2, draws=80).variant, SampleSize(3)
QUESTIONS = {
    "simulate": Simulate(Batch.of(BASE, "random", 0), FEW),
    "compare": Compare.of([BASE, wager(seats=3).variant], "random", 0, FEW),
    "sweep": SweepOver.of(BASE, ["idle", "seats=1,2"], "random", 0, FEW),
    "tune": Tune.of(BASE, "odds=0,90", ["first over 50%", "seats under 99%"], "random", 0, 3),
}


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_a_study_can_be_shown_at_every_stage(question):
    *unfinished, whole = stages(question)
    for study in unfinished:
        assert "unfinished" in article(study, boards=False)
        assert study.to_json()["complete"] is False
    assert plain_text(unfinished[0]).startswith("Wager")
    assert "unfinished" not in whole_page(whole)
    assert whole.findings[0] in unescape(whole_page(whole))


def test_a_bots_name_stays_text_in_a_report_and_in_a_notebook():
    bot = type('"><script>', (wartable.Bot,), {"choose": lambda self, view: view.legal[0]})
    study = lab.simulate("connect_four", [bot, "random"], 2, jobs=1)
    assert "<script" not in study.html()
    frame = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"]*)"></iframe>', study._repr_html_())
    assert unescape(frame[1]) == study.html()


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        lambda **how: lab.simulate("icbm", precision="10%", preset="hard", **how),
        lambda **how: lab.compare("icbm", "hard", "hit=2", measures=["moves"], games=9, **how),
        lambda **how: lab.sweep("icbm", {"hit": range(2, 7), "mirv": None}, games=5, **how),
        lambda **how: lab.tune("icbm", "waves=1,6", "win chance 5%", games=30, tries=5, **how),
    ],
    ids=["simulate", "compare", "sweep", "tune"],
)
def test_the_command_in_a_report_gives_its_answer_again(study):
    first = study(seed=-7, **ALONE, **SMALL_ICBM)
    assert answer_of(*shlex.split(first.command)[1:], "--jobs", 1) == first.to_json()


@pytest.mark.slow
def test_a_game_with_only_a_layout_gets_whole_heat_maps(tmp_path, monkeypatch):
    (package := tmp_path / "laid_out_noughts").mkdir()
    (package / "__init__.py").touch()
    (package / "art.py").write_text(
        "from wartable.engine import Layout, Space\n"
        "def square(name, x, y):\n"
        "    corners = ((x, y), (x + 400, y), (x + 400, y + 400), (x, y + 400))\n"
        "    return Space(name, x + 200, y + 200, corners)\n"
        "def layout(options):\n"
        "    cells = [(c + str(y + 1), x, y) for x, c in enumerate('abc') for y in range(3)]\n"
        "    return Layout(1200, 1200, tuple(square(n, 400 * x, 400 * y) for n, x, y in cells))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    game = Variant.of(replace(NOUGHTS, package=package.name))
    study = lab.simulate(game, games=20, measures=["branching"], **ALONE)
    (picture,) = (
        svg
        for svg in embedded(study.html(), r"image/svg\+xml")
        if "fill-opacity" in svg and "%" in svg
    )
    left, top, width, height = map(float, ElementTree.fromstring(picture).get("viewBox").split())
    assert max(left, top) <= 0
    assert min(left + width, top + height) >= 1200
    assert picture.count("fill-opacity") == 9
