import csv
import html

import pytest

from tests.helpers import played
from tests.lab.toys import ALONE, SMALL_ICBM, answer_of
from tests.serving import Table, body_of
from wartable import lab

RED_WINS = "drop 1; drop 2; drop 1; drop 2; drop 1; drop 2; drop 1"
YELLOW_WINS = f"drop 7; {RED_WINS}"


def save(path, moves, **notes):
    path.parent.mkdir(exist_ok=True)
    played("connect_four", moves).record(**notes).save(path)


@pytest.mark.slow
def test_records_of_a_batch_give_the_measures_of_that_batch():
    batch = lab.simulate("icbm", games=6, details=True, **ALONE, **SMALL_ICBM)
    study = lab.playtests("icbm", [batch.game(number) for number in range(6)], details=True)
    assert study.readings[0].estimates == batch.results.estimates
    assert study.readings[0].places == batch.results.places


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*does not name one player")
def test_a_folder_as_it_really_is(tmp_path):
    save(tmp_path / "a.toml", RED_WINS, players=["Ann", "Bo"], match="m1")
    save(tmp_path / "copy of a.toml", RED_WINS, players=["Ann", "Bo"], match="m1")
    save(tmp_path / "june" / "B.TOML", YELLOW_WINS, players=["Bo", "Ann"])
    save(tmp_path / "given up.toml", "drop 4", ending="resigned", winners=[1], players="two")
    save(tmp_path / "unfinished.toml", "drop 4")
    save(tmp_path / "variant.toml", "")
    played("icbm", "city a").record().save(tmp_path / "other game.toml")
    (tmp_path / "damaged.toml").write_text('game = "connect_four"\nmoves = "drop 9"\n')
    (tmp_path / "._a.toml").write_bytes(b"\0\5\26\7")
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    (tmp_path / "notes.txt").write_text("A good evening.")
    study = lab.playtests("connect_four", tmp_path, details=True)
    facts = study.to_json()
    assert (facts["games"], facts["wins_by_seat"]) == (3, [2, 1])
    assert facts["endings"] == {"four": 2, "resigned": 1}
    assert {name: won["value"] for name, won in facts["players"].items()} == {"Ann": 1, "Bo": 0}
    causes = ["the same match", "drop 9", "notes.txt", "another game", "not a record"]
    causes += ["not finished", "no moves"]
    assert all(cause in line for cause, line in zip(causes, facts["left_out"], strict=True))
    assert "played by Ann and Bo" in study.html()


def test_a_record_that_is_named_twice_counts_once(tmp_path):
    save(tmp_path / "a.toml", RED_WINS)
    assert len(lab.playtests("connect_four", [tmp_path, tmp_path / "a.toml"]).games) == 1


def test_variants_are_counted_apart():
    def games(count, **options):
        batch = lab.simulate("icbm", games=count, **ALONE, **SMALL_ICBM, **options)
        return [batch.game(number) for number in range(count)]

    study = lab.playtests("icbm", games(1) + games(2, hit=2))
    assert [(each.variant.options["hit"], each.games) for each in study.readings] == [
        (2, 2),
        (4, 1),
    ]
    assert any("Other rules are counted apart" in finding for finding in study.findings)


@pytest.mark.slow
def test_names_stay_text_in_the_report_and_in_a_spreadsheet(tmp_path):
    names = ["<script>alert(1)</script>", '=HYPERLINK("x")', "+1", "-1", "@SUM(A1)", "\t=1", "Zoë"]
    for number, name in enumerate(names):
        save(tmp_path / f"{number}.toml", RED_WINS, players=[name, "[bold]Bo"])
    save(tmp_path / "=x&y.toml", "drop 1", ending="<img src=x>", winners=[2])
    study = lab.playtests("connect_four", tmp_path, details=True)
    page = study.html()
    assert "<script" not in page
    assert "<img src=x" not in page
    assert html.escape(names[0]) in page
    assert "[bold]Bo" in str(study)
    study.save_csv(tmp_path / "games.csv")
    with (tmp_path / "games.csv").open(newline="", encoding="utf-8") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert {'\'=HYPERLINK("x")', "'+1", "'-1", "'@SUM(A1)", "'=1", "Zoë"} <= set(cells)
    assert not any(cell.startswith(("=", "+", "-", "@", "\t", "\r")) for cell in cells)


@pytest.mark.slow
def test_the_command_studies_the_matches_of_a_running_table(tmp_path):
    with Table(tmp_path / "table") as table:
        seats = table.match("connect_four", ["human", "human"])
        for number, move in enumerate(YELLOW_WINS.split("; ")):
            seats[number % 2].play(move)
        red, yellow = table.match("connect_four", ["human", "human"])
        red.play("drop 4")
        body_of(yellow.post("/resign"))
        table.match("connect_four", ["human", "human"])[0].play("drop 4")
        report = tmp_path / "report.html"
        facts = answer_of("playtests", "connect_four", "--data", table.data, "--report", report)
    assert (facts["games"], facts["wins_by_seat"], facts["left_out"]) == (2, [1, 1], [])
    assert "Sample games" in report.read_text("utf-8")


def test_the_seats_of_a_terminal_game_are_its_players(tmp_path):
    save(tmp_path / "a.toml", RED_WINS, seats=["human", "easy"])
    assert list(lab.playtests("connect_four", tmp_path).players) == ["human", "easy"]


def test_names_as_people_type_them_are_one_person(tmp_path):
    for name, players in {
        "a.toml": ["Ann", "Zoë"],
        "b.toml": [" ann", "ZOE\u0308"],
        "c.toml.txt": "Ann, Zoë",
    }.items():
        save(tmp_path / name, RED_WINS, players=players)
    players = lab.playtests("connect_four", tmp_path).players
    assert {name: (won.value, won.games) for name, won in players.items()} == {
        "Ann": (1, 3),
        "Zoë": (0, 3),
    }


def test_a_game_that_a_bot_played_on_is_not_the_persons(tmp_path):
    save(tmp_path / "a.toml", RED_WINS, players=["Ann", "Bo"], stand_ins=["expert", ""])
    study = lab.playtests("connect_four", tmp_path)
    assert list(study.players) == ["expert (standing in)", "Bo"]
    assert any("a bot played on" in finding for finding in study.findings)


@pytest.mark.slow
def test_a_files_name_cannot_steer_a_terminal_and_a_joiner_stays(tmp_path):
    (folder := tmp_path / "\x1b[31m").mkdir()
    save(folder / "won\x1b[2J.toml", RED_WINS, players=["می\u200cرود", "👩\u200d🚀"])
    save(folder / "open\x07.toml", "drop 4")
    (folder / "\u202egpj.png").touch()
    study = lab.playtests("connect_four", folder, details=True)
    study.save_csv(tmp_path / "games.csv")
    for shown in str(study), study.html(), (tmp_path / "games.csv").read_text("utf-8"):
        assert not set(shown) & set("\x1b\x07\u202e")
        assert "👩\u200d🚀" in shown
