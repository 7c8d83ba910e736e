import os
import socket

import pytest

from tests.helpers import played, run_wartable
from tests.lab.studies.test_playtests import RED_WINS
from tests.lab.toys import ALONE, wager
from wartable import WartableError, lab
from wartable.cli.study_flags import Output
from wartable.lab.running import workers


def tune(target="win 50%", vary="hit", game="icbm", **more):
    return lab.tune(game, vary, target, **more)


REFUSED = {
    'did you mean "icbm"': lambda: lab.simulate("icmb"),
    'did you mean "expert"': lambda: lab.simulate("icbm", "exprt"),
    "is a solo game": lambda: lab.simulate("icbm", "easy,easy"),
    "has 4 seats": lambda: lab.simulate("airships", "easy,random"),
    "games must be from 1": lambda: lab.simulate("icbm", games=0),
    "jobs must be from 1": lambda: lab.simulate("icbm", jobs=0),
    "a precision is from": lambda: lab.simulate("icbm", precision="nan"),
    "at most 63 bits": lambda: lab.simulate("icbm", seed=2**70),
    'unknown option "colour"': lambda: lab.simulate("icbm", colour=3),
    "that game is over": lambda: lab.simulate(played("connect_four", RED_WINS)),
    "name the scheduler's address": lambda: lab.simulate("icbm", cluster=" "),
    "compare from 2 to 12": lambda: lab.compare("icbm"),
    'did you mean "hard"': lambda: lab.compare("icbm", "hrad"),
    '"easy,hard" is not a variant': lambda: lab.compare("icbm", "easy,hard"),
    "cannot read nowhere.toml": lambda: lab.compare("icbm", "nowhere.toml"),
    "is a variant of connect_four": lambda: lab.compare("icbm", played("connect_four")),
    'did you mean "turns"': lambda: lab.compare("icbm", "hard", measures=["trns"]),
    "no options to vary": lambda: lab.sweep("connect_four", "rows"),
    "name an option to vary": lambda: lab.sweep("icbm", []),
    "hit must be from 2 to 6, not 9": lambda: lab.sweep("icbm", "hit=2..9"),
    "must be at least 1": lambda: lab.sweep("icbm", "hit=2..6:0"),
    "name the values of hit": lambda: lab.sweep("icbm", "hit="),
    "hit is varied twice": lambda: lab.sweep("icbm", ["hit=2", "hit=3"]),
    "one or two options": lambda: lab.sweep("icbm", ["hit", "rows", "mirv"]),
    "400 is the limit": lambda: lab.sweep("airships", "quiet_turns"),
    "allow none of these variants": lambda: lab.sweep("icbm", "cities=1,2"),
    "allow no variant in these ranges": lambda: tune(vary="cities=1,2"),
    '"fun" is not a target': lambda: tune("fun"),
    'unknown measure "draws"': lambda: tune("draws under 5%"),
    "write a percentage with its sign": lambda: tune("win chance 50"),
    "needs no % sign": lambda: tune("turns under 5%"),
    "name a target": lambda: tune([]),
    "tries must be from 1": lambda: tune(tries=0),
    "no file or folder nowhere": lambda: lab.playtests("icbm", "nowhere"),
    "no finished game of ICBM Attack": lambda: lab.playtests("icbm", played("icbm", "city a")),
}


@pytest.mark.parametrize(("cause", "call"), REFUSED.items(), ids=REFUSED)
def test_a_refusal_names_its_cause(cause, call):
    with pytest.raises(WartableError) as refusal:
        call()
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"report": "no/such.html"}, "there is no folder"),
        ({"csv": "."}, "it is a folder"),
        ({"report": "game.toml"}, "needed for something else"),
        ({"report": "out", "csv": "out"}, "needed for something else"),
        ({"csv": "x" * 300}, "cannot write"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_any_game(files, cause, tmp_path):
    with pytest.raises(WartableError, match=cause):
        Output(**{flag: tmp_path / name for flag, name in files.items()}).run(None)


def test_a_folder_that_may_not_be_written_to_is_refused_before_any_game(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # chmod does not stop root
    with pytest.raises(WartableError, match="no permission"):
        Output(report=tmp_path / "report.html").run(None)


def test_no_answer_is_written_over_a_record(tmp_path):
    variant, record = tmp_path / "variant.txt", tmp_path / "evening.toml"
    played("icbm").record().save(variant)
    played("icbm", "city a").record().save(record)
    with pytest.raises(WartableError, match="needed for something else"):
        Output(csv=variant).check()
    with pytest.raises(WartableError, match="needed for something else"):
        Output().check(record)
    Output().check(variant)


def test_the_answer_is_shown_though_its_report_cannot_be_saved(tmp_path, capsys):
    study = lab.simulate(wager(), games=5, **ALONE)
    with pytest.raises(WartableError, match="cannot write"):
        Output(as_json=True, report=tmp_path / "gone" / "report.html").present(study)
    assert '"games": 5' in capsys.readouterr().out


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(WartableError, match="no Dask scheduler answers"):
            lab.simulate("icbm", cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.slow
def test_a_command_refuses_with_one_line_and_status_2():
    done = run_wartable("tune", "icbm", "--vary", "hit", "--target", "fun", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1
