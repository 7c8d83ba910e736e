"""A second opinion on the rules: slow, with dictionaries, and sharing no code with the game."""

from dataclasses import dataclass, field

STEPS = {"e": (1, 0), "ne": (1, -1), "nw": (0, -1), "w": (-1, 0), "sw": (-1, 1), "se": (0, 1)}


def step(space, way, times=1):
    return space[0] + STEPS[way][0] * times, space[1] + STEPS[way][1] * times


def around(space):
    return [step(space, way) for way in STEPS]


def distance(one, other):
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


@dataclass(eq=False)
class Ship:
    seat: int
    size: int
    boosted: bool = False
    finished: bool = False
    fillable: bool = False


@dataclass(eq=False)
class Cover:
    kind: str
    raiser: Ship
    ships: list = field(default_factory=list)


class PlainRules:
    """`choices()` maps each legal move to the function that plays it."""

    def __init__(self, options):
        self.options = options
        radius = options["radius"]
        span = range(-radius, radius + 1)
        self.names = {
            (q, r): f"{chr(ord('a') + q + radius)}{r + radius + 1}"
            for q in span
            for r in span
            if abs(q + r) <= radius
        }
        blue = "ne" if options["layout"] == "flank" else "e"
        self.homes = {1: step((0, 0), "w", radius - 2), 2: step((0, 0), blue, radius - 2)}
        self.owner = {at: seat for seat, home in self.homes.items() for at in [home, *around(home)]}
        self.hull = dict.fromkeys(self.owner, 7)
        self.in_play = {1: options["ships"], 2: options["ships"]}
        self.out_of_play = {1: 0, 2: 0}
        self.points = {1: 0, 2: 0}
        self.boosters = {1: options["boosters"], 2: options["boosters"]}
        self.ships, self.covers, self.cluster = {}, [], []
        self.turn, self.winners = 0, []
        self.roll(lambda red: self.roll(lambda blue: self.open(red, blue)))

    def snapshot(self):
        outers = [at for at in self.hull if at not in self.homes.values()]
        return {
            "ships": {
                self.names[at]: {
                    "seat": ship.seat,
                    "size": ship.size,
                    "boosted": ship.boosted,
                    "covered": self.covered(ship),
                }
                for at, ship in self.ships.items()
            },
            "outers": {self.names[at]: self.hull[at] for at in outers},
            "cores": [self.hull[home] for home in self.homes.values()],
            "in_play": [*self.in_play.values()],
            "out_of_play": [*self.out_of_play.values()],
            "boosters": [*self.boosters.values()],
        } | ({"points": [*self.points.values()]} if self.options["centre"] else {})

    def table(self, name, ship):
        return self.options[name][ship.size - 1]

    def ask(self, choices):
        self.to_move, self.choices = self.seat, choices

    def roll(self, then):
        self.to_move = "chance"
        self.choices = lambda: {f"d12 {face}": (then, face) for face in range(1, 13)}

    def stop(self, *winners):
        self.to_move, self.winners, self.choices = None, list(winners), dict

    def play(self, move):
        function, *arguments = self.choices()[move]
        function(*arguments)

    def open(self, red, blue):
        if red == blue:
            self.roll(lambda red: self.roll(lambda blue: self.open(red, blue)))
        else:
            self.begin(1 if red > blue else 2)

    def begin(self, seat):
        self.points[3 - seat] += 0 if self.turn else self.options["head_start"]
        self.seat, self.turn = seat, self.turn + 1
        self.covers = [cover for cover in self.covers if cover.raiser.seat != seat]
        self.hull.update({at: 7 for home in self.homes.values() for at in around(home)})
        for ship in self.ships.values():
            ship.finished, ship.fillable = False, True
        steady = (self.board, self.options["steady_dock"], False)
        self.ask(lambda: {"steady": steady, "roll": (self.roll, self.rolled)})

    def rolled(self, first):
        again = (self.roll, lambda second: self.board((first + second) // 2, True))
        self.ask(lambda: {"keep": (self.board, first, True), "reroll": again})

    def board(self, value, rolled):
        self.value, self.was_rolled, self.docked = value, rolled, 0
        self.boosts = sum(value >= least for least in (6, 9, 12)) if rolled else 0
        self.ask(self.docking)

    def docking(self):
        choices = {"launch": (self.launch,)}
        for at, name in self.names.items():
            if distance(at, self.homes[self.seat]) != 2:
                continue
            ship = self.ships.get(at)
            for size in range(1, 8):
                if not ship and self.docked < self.value and self.in_play[self.seat]:
                    choices[f"dock {name} {size}"] = (self.dock, at, size, False)
                    if size >= 3 and self.boosts and self.boosters[self.seat]:
                        choices[f"dock {name} {size} boost"] = (self.dock, at, size, True)
                fillable = ship and self.ready(ship) and ship.fillable
                if fillable and size != ship.size and (size >= 3 or not ship.boosted):
                    choices[f"fill {name} {size}"] = (self.fill, ship, size)
        return choices

    def dock(self, at, size, boost):
        self.ships[at] = Ship(self.seat, size, boost)
        self.in_play[self.seat] -= 1
        self.docked += 1
        self.boosts -= boost
        self.boosters[self.seat] -= boost

    def fill(self, ship, size):
        ship.size, ship.fillable = size, False

    def launch(self):
        due = self.value - self.docked * (self.options["allocation"] == "shared")
        back = min(due, self.out_of_play[self.seat]) if self.was_rolled else 0
        self.out_of_play[self.seat] -= back
        self.in_play[self.seat] += back
        self.ask(self.commands)

    def covered(self, ship):
        return any(ship in cover.ships for cover in self.covers)

    def ready(self, ship):
        return ship.seat == self.seat and not ship.finished and not self.covered(ship)

    def active(self, seat):
        return self.in_play[seat] + sum(ship.seat == seat for ship in self.ships.values())

    def free(self, at):
        return at in self.names and at not in self.hull and at not in self.ships

    def commands(self):
        return {
            f"select {self.names[at]}": (self.select, at)
            for at, ship in self.ships.items()
            if self.ready(ship) and (not self.cluster or ship in self.cluster)
        } | ({"release": (self.release,)} if self.cluster else {"end": (self.end,)})

    def end(self):
        holders = [self.holder(at) for at in [(0, 0), *around((0, 0))]]
        self.points[self.seat] += holders.count(self.seat)
        behind = self.points[3 - self.seat] - self.points[self.seat]
        if not self.active(self.seat) or 0 < self.options["centre"] <= behind:
            self.stop(3 - self.seat)
        elif self.turn == self.options["turn_limit"]:
            self.stop()
        else:
            self.begin(3 - self.seat)

    def select(self, at):
        self.at, self.ship = at, self.ships[at]
        self.ask(lambda: self.moves() | self.actions() | self.joins([self.ship]))

    def moves(self):
        doubled = self.ship.boosted and (not self.cluster or self.all_boosted)
        allowance = self.table("speed", self.ship) * (1 + doubled) - (
            self.shifts if self.cluster else 0
        )
        reached = {self.at}
        for _ in range(allowance):
            reached |= {to for at in reached for to in around(at) if self.free(to)}
        return {f"move {self.names[to]}": (self.move, to) for to in reached - {self.at}}

    def move(self, to):
        self.ships[to], self.at = self.ships.pop(self.at), to
        self.ask(self.actions)

    def joins(self, group):
        return {
            f"join {self.names[at]}": (self.join, [*group, ship])
            for at, ship in self.ships.items()
            if not self.cluster and self.ready(ship) and ship not in group
            if any(self.ships.get(beside) in group for beside in around(at))
        }

    def join(self, group):
        self.all_boosted, self.shifts = all(ship.boosted for ship in group), 0
        self.ask(lambda: ({} if self.shifts else self.joins(group)) | self.shifting(group))

    def shifting(self, group):
        most = min(self.table("speed", ship) for ship in group) * (1 + self.all_boosted)
        spaces = [at for at, ship in self.ships.items() if ship in group]
        return {"halt": (self.halt, group)} | {
            f"shift {way}": (self.shift, group, way)
            for way in STEPS
            if self.shifts < most
            and all(self.free(step(at, way)) or step(at, way) in spaces for at in spaces)
        }

    def shift(self, group, way):
        self.ships = {step(at, way, ship in group): ship for at, ship in self.ships.items()}
        self.shifts += 1

    def halt(self, group):
        self.cluster = group
        self.ask(self.commands)

    def release(self):
        for ship in self.cluster:
            ship.finished = True
        self.cluster = []

    def in_sight(self):
        reach = self.table("reach", self.ship)
        for way in STEPS:
            line = [step(self.at, way, times) for times in range(1, reach + 1)]
            yield from [at for at in line if at in self.ships or self.hull.get(at)][:1]

    def holder(self, at):
        if at in self.ships:
            return self.ships[at].seat
        return self.owner[at] if self.hull.get(at) else None

    def exposed(self, at, seat):
        return self.holder(at) == seat and not self.covered(self.ships.get(at))

    def spare(self, kind):
        up = [c for c in self.covers if c.kind == kind and c.raiser.seat == self.seat]
        return self.ship.size >= 6 and len(up) < self.options[kind + "s"]

    def shots(self, left):
        grace = self.turn <= self.options["grace"]
        return {"done": (self.finish,)} | {
            f"shoot {self.names[at]}": (self.shoot, at, left - 1)
            for at in self.in_sight()
            if left and self.exposed(at, 3 - self.seat)
            if not (grace and at in self.homes.values())
        }

    def actions(self):
        choices = self.shots(self.table("shots", self.ship))
        friends = [
            at for at in around(self.at) if at in self.ships and self.holder(at) == self.seat
        ]
        for at in around(self.at):
            if at in friends and self.exposed(at, self.seat):
                choices |= self.ejections(at)
            if self.ship.size == 4 and self.exposed(at, 3 - self.seat):
                choices[f"detonate {self.names[at]}"] = (self.detonate, at)
            if self.ship.size == 7 and self.holder(at) == 3 - self.seat:
                choices["emp"] = (self.emp,)
        for at in [self.at, *self.in_sight()]:
            if self.spare("shield") and at in self.ships and self.exposed(at, self.seat):
                choices[f"shield {self.names[at]}"] = (self.cover, "shield", [at])
        if self.spare("megashield") and friends:
            choices["megashield"] = (self.cover, "megashield", [self.at, *around(self.at)])
        return choices

    def ejections(self, at):
        ship, target, choices = self.ship, self.ships[at], {}
        for amount in range(1, min(ship.size, 7 - target.size) + 1):
            if amount <= ship.size - ship.boosted:
                choices[f"eject {self.names[at]} {amount}"] = (self.eject, target, amount, False)
            if ship.boosted and not target.boosted and target.size + amount >= 3:
                move = f"eject {self.names[at]} {amount} boost"
                choices[move] = (self.eject, target, amount, True)
        return choices

    def eject(self, target, amount, boost):
        self.ship.size -= amount
        target.size += amount
        if boost:
            self.ship.boosted, target.boosted = False, True
        if self.ship.size == 0 or (self.ship.boosted and self.ship.size < 3):
            self.boosters[self.seat] += self.ship.boosted
            self.strike(self.at)
        self.finish()

    def strike(self, at, nanobots=7):
        if at in self.hull:
            self.hull[at] = max(0, self.hull[at] - nanobots)
            return
        ship = self.ships[at]
        ship.size, ship.boosted = max(0, ship.size - nanobots), False
        self.covers = [cover for cover in self.covers if cover.raiser is not ship]
        if ship.size == 0:
            del self.ships[at]
            self.out_of_play[self.seat] += 1

    def shoot(self, at, left):
        fatal = at in self.homes.values() and self.options["core"] == "one-shot"
        self.strike(at, 7 if fatal else self.ship.size)
        if not self.hull[self.homes[3 - self.seat]]:
            self.stop(self.seat)
        elif not left or not self.active(3 - self.seat):
            self.finish()
        else:
            self.ask(lambda: self.shots(left))

    def detonate(self, at):
        self.strike(at)
        self.strike(self.at)
        self.finish()

    def cover(self, kind, spaces):
        covered = [self.ships[at] for at in spaces if at in self.ships]
        self.covers.append(Cover(kind, self.ship, covered))
        self.finish()

    def emp(self):
        near = [self.ships[at] for at in around(self.at) if at in self.ships]
        doomed = [
            at
            for at in [self.at, *around(self.at)]
            if self.holder(at)
            and (self.options["emp_pierces"] or not self.covered(self.ships.get(at)))
        ]
        self.covers = [c for c in self.covers if not any(ship in c.ships for ship in near)]
        for at in doomed:
            self.strike(at)
        self.finish()

    def finish(self):
        self.ship.finished = True
        if not self.active(3 - self.seat):
            return self.stop(self.seat)
        if not any(self.ready(ship) and ship in self.cluster for ship in self.ships.values()):
            self.release()
        return self.ask(self.commands)
