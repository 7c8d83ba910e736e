"""Feed damaged records and moves to the readers, and stop at the first crash or bad message."""

import argparse
import random
from collections import Counter
from collections.abc import Callable
from functools import partial

from wartable.engine import Game, Variant, WartableError, catalogue, parse_record
from wartable.engine.variant import telling_variants

_LONGEST_MESSAGE = 400
_SPLINTERS = (
    *"\"'[]{}=.,;#\\\n\r\t \0-+_0179azé“²٣İ\ud800\U0001f4a5",
    *('"""', "'''", "[options]", "[[options]]", "options = 3", "moves = [1]", "format = 0"),
    *("true", "inf", "1e400", "0x10", "1979-05-27", "9" * 5000, "\\u0000", " boost", "a.b = 1"),
)


def damaged(text: str, luck: random.Random) -> str:
    for _ in range(luck.randint(1, 3)):
        start = luck.randint(0, len(text))
        stop = start + luck.choice([0, 0, 1, 1, 3, 12])
        text = text[:start] + luck.choice([*_SPLINTERS, "", text[start:stop] * 2]) + text[stop:]
    return text


def outcome(read: Callable[[], object], given: object) -> str:
    try:
        read()
    except WartableError as error:
        if len(str(error)) > _LONGEST_MESSAGE or not str(error).isprintable():
            raise AssertionError(f"{given!r} gets the message {str(error)!r}") from error
        return error.code
    except Exception as error:
        raise AssertionError(f"{given!r} crashes the reader") from error
    return "read"


def _variants() -> list[Variant]:
    return [variant for entry in catalogue() for variant in telling_variants(entry)]


def _replay(saved: str | bytes) -> Game:
    return Game.from_record(parse_record(saved))


def damage_records(luck: random.Random, count: int) -> Counter[str]:
    texts = []
    for variant in _variants():
        game = Game(variant)
        while not game.over and len(game.played) < 8:
            game.play(luck.choice(game.legal_moves()))
        texts.append(str(game.record(players=["Red"])))
    found: Counter[str] = Counter()
    for _ in range(count):
        text = damaged(luck.choice(texts), luck)
        saved = text.encode(luck.choice(["utf-8", "utf-16", "cp1252"]), errors="replace")
        forms: list[str | bytes] = [text, saved, saved[: luck.randint(0, len(saved))]]
        given = luck.choice(forms)
        found[outcome(partial(_replay, given), given)] += 1
    return found


def damage_moves(luck: random.Random, count: int) -> Counter[str]:
    games = [Game(variant) for variant in _variants()]
    found: Counter[str] = Counter()
    for _ in range(count):
        game = luck.choice(games)
        legal = game.legal_moves() or [""]
        move = luck.choice([luck.choice(legal), luck.choice(game.variant.vocabulary)])
        move = luck.choice([move, damaged(move, luck)])
        found[outcome(partial(game.check, move), (game, move))] += 1
        if not game.over:
            game.play(luck.choice(legal))
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./run fuzz", description=__doc__)
    parser.add_argument("--cases", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for fuzz in (damage_records, damage_moves):
        print(fuzz.__name__, dict(fuzz(random.Random(asked.seed), asked.cases)))
