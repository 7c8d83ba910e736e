import csv
import json
import subprocess
import sys
from collections import Counter

import pytest

import wartable
from tests.helpers import played, run_wartable
from tests.lab.toys import ALONE, SMALL_ICBM, answer_of, wager
from wartable import lab
from wartable.cli.progress import Pace
from wartable.lab.running.batch import Batch
from wartable.lab.running.job import Job


class Anything(wartable.Bot):
    """Plays as `random` does, but is asked for each move."""

    def choose(self, view):
        return view.legal_moves()[self.stream.below(len(view.legal))]


class Leftmost(wartable.Bot):
    def choose(self, view):
        return view.legal[0]


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_games_of_a_batch_differ_and_a_seed_repeats_them():
    study = lab.simulate("connect_four", games=30, seed=1, **ALONE)
    assert len({tuple(study.game(number).moves) for number in range(30)}) == 30
    assert lab.simulate("connect_four", games=30, seed=1, **ALONE).to_json() == study.to_json()
    other = lab.simulate("connect_four", games=30, seed=2, **ALONE)
    assert other.to_json()["lengths"] != study.to_json()["lengths"]


@pytest.mark.parametrize(
    ("game", "options"),
    [("connect_four", {}), ("icbm", SMALL_ICBM), ("airships", {"hull": 2, "quiet_turns": 8})],
)
def test_the_bare_loop_plays_the_games_that_a_bot_would(game, options):
    fast = lab.simulate(game, "random", 20, jobs=1, **options)
    asked = lab.simulate(game, Anything, 20, jobs=1, **options)
    assert fast.results.tally == asked.results.tally


def test_totals_are_those_of_the_games_with_seats_rotated_and_wins_split(tmp_path):
    rules = {"players": 3, "stalemate": "hull", "quiet_turns": 6}
    bots = [Leftmost, "random", Anything]
    study = lab.simulate("airships", bots, 18, jobs=1, csv=tmp_path / "games.csv", **rules)
    by_seat, by_bot, shared = Counter(), Counter(), 0
    rows = rows_of(tmp_path / "games.csv")
    for number, row in enumerate(rows):
        winners = study.game(number).winners
        assert row["winners"].split() == [str(seat) for seat in winners]
        shared += len(winners) > 1
        for seat in winners:
            by_seat[seat] += 1 / len(winners)
            by_bot[row[f"seat_{seat}"]] += 1 / len(winners)
    facts = study.to_json()
    assert Counter(row["seat_1"] for row in rows) == {"Leftmost": 6, "random": 6, "Anything": 6}
    assert facts["shared"] == shared > 0
    assert facts["wins_by_seat"] == pytest.approx([by_seat[seat] for seat in (1, 2, 3)])
    assert facts["wins_by_bot"] == pytest.approx([by_bot[name] for name in facts["bots"]])
    assert sum(facts["wins_by_seat"]) + facts["draws"] == pytest.approx(18)


def test_known_odds_are_found_and_said():
    study = lab.simulate(wager(seats=2, odds=60, draws=20), games=600, **ALONE)
    for name, truth in {"seat1": 0.6, "draws": 0.2, "first": 0.75, "edge": 0.4}.items():
        assert study[name].value == pytest.approx(truth, abs=1.5 * study[name].margin)
    assert study.findings[0].startswith("Moving first is an advantage")
    assert "random bots" in study.method
    fair = lab.simulate(wager(seats=2, odds=50), games=600, **ALONE)
    assert fair.findings[0].startswith("Moving first gives no edge")


def test_a_batch_starts_from_a_position():
    nearly_won = played("connect_four", "drop 1; drop 2; drop 1; drop 2; drop 1; drop 3")
    study = lab.simulate(nearly_won, Leftmost, 4, jobs=1)
    assert study.to_json()["wins_by_seat"] == [4, 0]
    assert study["turns"].value == 1
    assert study.game(0).moves[:6] == nearly_won.moves


def test_a_precision_stops_soon_after_it_is_reached():
    study = lab.simulate(wager(odds=50), precision="4%", **ALONE)
    assert 0.033 < study["win"].margin <= 0.04
    sure = lab.simulate(wager(odds=0), precision="4%", **ALONE)
    assert sure.games < study.games / 3


def test_a_limit_that_comes_before_the_precision_is_said():
    study = lab.simulate(wager(odds=50), games=150, precision=0.01, **ALONE)
    assert study.games == 150
    assert "short of the wanted precision" in study.findings[-1]


@pytest.mark.slow
def test_details_count_what_happened_and_where():
    study = lab.simulate("icbm", games=6, details=True, **ALONE, **SMALL_ICBM)
    aims = Counter(
        move.split()[1]
        for number in range(6)
        for move in study.game(number).moves
        if move.startswith("aim")
    )
    assert study.to_json()["places"]["aim"] == aims
    assert study["count:marker aimed"].value == pytest.approx(aims.total() / 6)
    plain = lab.simulate("icbm", games=6, **ALONE, **SMALL_ICBM)
    assert plain.results.tally.outcomes == study.results.tally.outcomes
    assert "branching" not in plain.to_json()["measures"]


@pytest.mark.slow
def test_details_find_branching_comebacks_and_skill():
    unlikely = lab.simulate(wager(seats=2, odds=10), games=40, details=True, **ALONE)
    assert unlikely["branching"].value == 2
    assert unlikely["lead_changes"].value == unlikely["seat1"].value > 0
    assert unlikely["comebacks"].value == 0, "a seat that starts behind has not come back"
    assert unlikely.findings[-1].startswith("Skill does not clearly show")
    four = lab.simulate("connect_four", games=40, details=True, **ALONE)
    assert four["comebacks"].value > 0
    assert four.findings[-1].startswith("Skill matters: easy scores")


@pytest.mark.slow
def test_chances_are_followed_in_the_first_games_unless_asked_for_by_name(tmp_path):
    game, csv = wager(seats=2, odds=10), tmp_path / "games.csv"
    usual = lab.simulate(game, games=110, details=True, csv=csv, **ALONE)
    changes = [row["lead_changes"] for row in rows_of(csv)]
    assert changes[100:] == [""] * 10
    assert usual["lead_changes"].value == pytest.approx(sum(map(int, changes[:100])) / 100)
    assert (usual["comebacks"].games, usual["branching"].games) == (100, 110)
    assert lab.simulate(game, games=110, measures=["comebacks"], **ALONE)["comebacks"].games == 110


@pytest.mark.parametrize(
    ("choose", "cause"),
    [(lambda self, view: "drop 9", 'chose "drop 9"'), (lambda self, view: 1 / 0, "ZeroDivision")],
)
def test_a_faulty_bot_is_named_with_its_game(choose, cause):
    faulty = type("Faulty", (wartable.Bot,), {"choose": choose})
    with pytest.raises(wartable.WartableError, match=f"game 0 of seed 0 .Faulty.*{cause}"):
        lab.simulate("connect_four", faulty, 5, jobs=1)


@pytest.mark.slow
def test_what_is_kept_does_not_grow_with_the_games():
    job = Job((Batch.of(wartable.new_game("connect_four"), "random", 0),))
    few, many = (len(json.dumps(job.play(0, games).totals.to_json())) for games in (2000, 20_000))
    assert many < 1.2 * few


def test_the_time_left_leaves_out_the_games_of_an_earlier_run():
    pace = Pace()
    assert pace.time_left(500, 1000, now=0) == ""
    assert pace.time_left(600, 1000, now=20) == "0:01:20 left"
    assert pace.time_left(0, 10, now=21) == ""


@pytest.mark.slow
def test_the_command_gives_the_fixed_keys_and_loads_nothing_heavy():
    command = ["simulate", "connect_four", "--bots", "random", "--games", "50", "--jobs", "1"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wartable", *command, "--json"],
        capture_output=True,
        text=True,
        check=True,
    )
    facts = json.loads(done.stdout)
    assert facts["games"] == sum(facts["endings"].values()) == 50
    assert facts["wins_by_bot"] == [sum(facts["wins_by_seat"])] == [50 - facts["draws"]]
    assert facts["shared"] == 0
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "wartable.lab.running.job" in loaded
    assert not loaded & {"numpy", "scipy", "matplotlib", "jinja2", "loky", "rich.console"}


@pytest.mark.slow
def test_the_command_starts_from_a_record_and_its_summary_is_readable(tmp_path):
    played("connect_four", "drop 4; drop 1; drop 4").record().save(tmp_path / "my game.toml")
    command = ["simulate", "connect_four", "--bots", "random", "--from", "my game.toml"]
    summary = run_wartable(*command, "--games", 40, "--jobs", 1, cwd=tmp_path).stdout
    assert "from the position after move 3" in summary
    assert "Red wins" in summary
    facts = answer_of(*command, "--games", 40, "--jobs", 1, cwd=tmp_path)
    assert '--from "my game.toml"' in facts["command"]


def test_a_game_that_the_dice_alone_decide_has_no_first_mover():
    start = wager(seats=2)
    start.play("heads")
    start.play("heads")
    study = lab.simulate(start, games=30, **ALONE)
    assert not {"first", "edge"} & study.results.estimates.keys()


@pytest.mark.slow
def test_the_command_repeats_flags_that_undo_a_records_own_options(tmp_path):
    played("icbm", "city a", "hard", waves=2).record().save(tmp_path / "start.toml")
    flags = "--from start.toml --preset standard --set waves=3 --bots random --games 5"
    first = answer_of("simulate", "icbm", *flags.split(), "--jobs", 1, cwd=tmp_path)
    assert answer_of(*first["command"].split()[1:], "--jobs", 1, cwd=tmp_path) == first
