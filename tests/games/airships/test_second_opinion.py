"""The rules against a slow, plain account of them, at both ends of every option's range."""

from itertools import product

import pytest

from tests.games.airships.voyages import EXTREMES, label, voyage, wander

pytestmark = [pytest.mark.rules, pytest.mark.slow]


class Plain:
    """Ships are dictionaries, as in a snapshot, and spaces are their names."""

    def __init__(self, options):
        vars(self).update(options)
        far = "abcdef"[self.size - 1]
        corners = ["a1/1", f"{far}1/1", f"{far}{self.size}/1", f"a{self.size}/1"]
        corners = corners[::2] if self.players == 2 else corners[: self.players]
        empty = {"hull": self.hull, "atk": 1, "dfn": 1, "shop": False, "storm": False}
        self.ships = [{"at": corner, **empty} for corner in corners]
        axes = "abcdef"[: self.size], range(1, self.size + 1), range(1, self.levels + 1)
        self.sky = [f"{column}{row}/{level}" for column, row, level in product(*axes)]
        self.seat, self.flown, self.asked, self.quiet, self.end = 1, False, [], 0, None

    def distance(self, here, there):
        gaps = [abs(ord(a) - ord(b)) for a, b in zip(here, there, strict=True)]
        return max(gaps) if self.diagonals else sum(gaps)

    def room(self, ship):
        return self.max_items - (ship["atk"] - 1) - (ship["dfn"] - 1)

    def legal(self):
        me = self.ships[self.seat - 1]
        if self.end:
            return set()
        if self.asked:
            return {
                "d6": {f"d6 {face}" for face in range(1, 7)},
                "crew": {"crew atk", "crew dfn"},
                "lose": {f"lose {side}" for side in ("atk", "dfn") if me[side] > 1},
            }[self.asked[0]]
        moves = {"pass", "item"} if self.room(me) or self.roll_when_full else {"pass"}
        for seat, ship in enumerate(self.ships, 1):
            if ship["at"] and 0 < self.distance(me["at"], ship["at"]) <= self.range:
                moves.add(f"attack {seat}")
        free = set() if self.flown else set(self.sky) - {ship["at"] for ship in self.ships}
        return moves | {f"fly {space}" for space in free if self.distance(me["at"], space) == 1}

    def play(self, move):
        me, (verb, _, word) = self.ships[self.seat - 1], move.partition(" ")
        self.asked, hit = self.asked[1:], False
        if verb == "fly":
            me["at"], self.flown = word, True
            return
        if verb == "item":
            self.asked = ["d6"]
        elif verb == "d6":
            self.roll(me, int(word))
        elif verb in ("crew", "lose"):
            me[word] += 1 if verb == "crew" else -1
        elif verb == "attack":
            hit = self.attack(me, self.ships[int(word) - 1])
        if not self.asked:
            self.end_turn(hit)

    def roll(self, me, face):
        if face == 5:
            me["shop"] = True
        elif face == 6:
            me["storm"] = True
            self.asked = ["lose"] if self.room(me) < self.max_items else []
        else:
            count, me["shop"] = min(1 + me["shop"], self.room(me)), False
            if face > 2:
                self.asked = ["crew"] * count
            else:
                me["atk" if face == 1 else "dfn"] += count

    def attack(self, me, target):
        hit, target["storm"] = me["atk"] > target["dfn"] - target["storm"], False
        target["hull"] -= hit
        if target["hull"] == 1:
            target["at"] = None
        if self.wear and not hit:
            target["dfn"] = max(1, target["dfn"] - 1)
        return hit

    def end_turn(self, hit):
        self.flown, self.quiet = False, 0 if hit else self.quiet + 1
        alive = {seat: ship for seat, ship in enumerate(self.ships, 1) if ship["at"]}
        most = max(ship["hull"] for ship in alive.values())
        best = [seat for seat in alive if alive[seat]["hull"] == most and self.stalemate == "hull"]
        pairs = [(a, b) for a, b in product(alive.values(), repeat=2) if a is not b]
        stuck = all(not self.room(a) and a["atk"] <= b["dfn"] - b["storm"] for a, b in pairs)
        if len(alive) == 1:
            self.end = "last_ship", list(alive)
        elif stuck and not self.roll_when_full and not self.wear:
            self.end = "locked", best
        elif self.quiet == self.quiet_turns:
            self.end = "quiet", best
        self.seat = min([seat for seat in alive if seat > self.seat] or alive)


@pytest.mark.parametrize("options", EXTREMES, ids=label)
def test_every_position_agrees_with_the_plain_rules(options):
    for seed in range(3):
        game = voyage(**options)
        plain = Plain(game.variant.options)
        for _ in wander(game, seed, 500):
            plain.play(game.variant.vocabulary[game.played[-1]])
            position = game.position()
            assert position["state"] == {"ships": plain.ships}
            assert set(position["legal"]) == plain.legal()
            assert (position["ending"], position["winners"]) == (plain.end or (None, []))
            assert plain.end or game.to_move == ("chance" if "d6" in plain.asked else plain.seat)
