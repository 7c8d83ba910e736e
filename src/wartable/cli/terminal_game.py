"""A game at the terminal: shows the board, reads moves and commands, and lets bots play."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from rich.console import Console

from wartable.bots.hints import hint
from wartable.bots.playing import play_move
from wartable.cli.autosave import Autosave
from wartable.cli.leaving import Stopped, save_and_leave, stops_raised
from wartable.engine import CHANCE, SPECTATOR, Bot, Game, Stream, WartableError
from wartable.engine.files.records import split_moves
from wartable.engine.history import History
from wartable.engine.words import printable

_HELP = """\
Type a move, or several with ; between them. Or:
  moves [WORD]   list the legal moves, or those that hold WORD
  board          show the board again
  hint           ask the expert
  undo           take back your last move or typed die, up to the last roll or reveal
  rules          read the rules
  save [FILE]    save now, and after every move from now on
  quit           leave; an unfinished game is saved"""
_MOVES_LISTED = 12


class TerminalGame:
    def __init__(
        self,
        game: Game,
        bots: Mapping[int, Bot],
        dice: Stream | None,
        real_dice: bool,
        autosave: Autosave,
    ) -> None:
        self.game = game
        self.entry = game.variant.entry
        self.bots = bots
        self.dice = dice
        self.real_dice = real_dice
        self.autosave = autosave
        self.console = Console(highlight=False, emoji=False, soft_wrap=True)
        self.people = [seat for seat in range(1, game.variant.seats + 1) if seat not in bots]
        self.curtained = self.entry.has_secrets and len(self.people) > 1
        self.viewer = self.people[0] if self.people and not self.curtained else SPECTATOR
        self.start = list(game.played)
        self.heard = dict.fromkeys([SPECTATOR, *self.people], len(game.played))
        self.history = History(game.variant)
        self._follow()
        self.is_unsaved = False
        self.shown: tuple[int, int] | None = None
        self.commands: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "?": self._help,
            "moves": self._list_moves,
            "board": lambda _: self._show(),
            "hint": self._hint,
            "undo": self._undo,
            "rules": self._rules,
            "save": self._save,
            "quit": _quit,
            "exit": _quit,
        }

    def run(self) -> None:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() its history and editing keys)
        self.autosave.keep(self.game)
        self._say(f"{self.entry.title} ({self.game.variant.label}). Type help for help.", "bold")
        may_ask = True
        with stops_raised():
            try:
                with suppress(EOFError, KeyboardInterrupt):
                    while not self.game.over:
                        self._step()
                    self._show()
            except Stopped:
                may_ask = False
                raise
            finally:
                if self.game.played != self.start or self.autosave.path:
                    save_and_leave(self.game, self.autosave, may_ask)

    def _step(self) -> None:
        mover = self.game.state.to_move
        if mover in self.bots:
            play_move(self.game, self.bots[mover])
        elif mover == CHANCE and not self._people_roll():
            self.game.roll(self.dice)
        else:
            self._ask(self.viewer if mover == CHANCE else mover)
        self._note()

    def _people_roll(self) -> bool:
        """With real dice people roll, though not for a bot whose result is its secret."""
        roller = self.history.last_seat(len(self.history))
        return self.real_dice and not (self.entry.has_secrets and roller in self.bots)

    def _follow(self) -> None:
        """Bring the history up to the game's last move."""
        for move in self.game.played[len(self.history) :]:
            self.history.play(move, self._people_roll())

    def _note(self) -> None:
        """Tell of the moves that have just been made, and save them."""
        if len(self.game.played) > len(self.history):
            self._follow()
            self._keep()
            self._tell()

    def _keep(self) -> None:
        """A save that fails is told once, and tried again after each move."""
        try:
            self.autosave.keep(self.game)
            self.is_unsaved = False
        except WartableError as error:
            if not self.is_unsaved:
                self._say(f"The game is not saved: {error}. Type save FILE to name another.", "red")
            self.is_unsaved = True

    def _tell(self) -> None:
        for index in range(self.heard[self.viewer], len(self.game.played)):
            for event in self.game.told(index, self.viewer):
                self._say(f"  {event.text}", "dim" if event.kind == "die" else "cyan")
        self.heard[self.viewer] = len(self.game.played)

    def _ask(self, seat: int) -> None:
        if self.curtained and seat != self.viewer:
            self._draw_curtain(seat)
        self.viewer = seat
        if self.curtained:
            self._tell()
        if self.shown != (seat, len(self.game.played)):
            self._show()
        line = input(f"{self.entry.seat_name(seat)}> " if seat else "> ").strip()
        try:
            if not self._obey(line):
                self._play(line)
        except WartableError as error:
            stop = "" if str(error).endswith((".", "?")) else "."
            self._say(f"{str(error)[:1].upper()}{str(error)[1:]}{stop}", "yellow")

    def _obey(self, text: str) -> bool:
        """Carry out a command, if this is one."""
        word, _, rest = text.partition(" ")
        if word.lower() not in self.commands or text.lower() in self.game.variant.numbers:
            return False
        self.commands[word.lower()](rest.strip())
        return True

    def _draw_curtain(self, seat: int) -> None:
        if self.viewer != SPECTATOR:
            input("Press Enter to hide your secrets. ")
        self.console.clear()
        if self.console.is_terminal:
            print("\x1b[3J", end="")  # the scrollback too
        input(f"Pass the keyboard to {self.entry.seat_name(seat)}, then press Enter. ")

    def _play(self, line: str) -> None:
        """Play the moves of one line, as far as they are this player's to make."""
        moves = split_moves(line, self.game.variant.numbers)
        if not moves:
            self._list_moves("")
        for index, move in enumerate(moves):
            if " " not in move and self._obey(move):
                continue
            mover = self.game.state.to_move
            if mover != self.viewer and not (mover == CHANCE and self._people_roll()):
                self._say(f"Not played, as the move has passed: {'; '.join(moves[index:])}")
                return
            if mover == CHANCE:  # a bare number will do for a die
                move = next((m for m in self.game.legal_moves() if m.endswith(f" {move}")), move)
            self.game.play(move)
            self._note()

    def _show(self) -> None:
        view = self.game.view(self.viewer)
        self.shown = (self.viewer, len(self.game.played))
        self.console.print()
        self.console.print(view.markup())
        self._say(view.prompt, "bold")
        if legal := self.game.legal_moves():
            verbs = [
                f"{verb} ..." if len(group) > 1 else group[0] for verb, group in _by_verb(legal)
            ]
            self._say(f"Moves: {', '.join(legal if len(legal) <= _MOVES_LISTED else verbs)}", "dim")

    def _help(self, _: str) -> None:
        self._say(f"{self.entry.hooks.terminal.HELP.strip()}\n\n{_HELP}".strip())

    def _list_moves(self, word: str) -> None:
        wanted = set(word.lower().split())
        legal = [move for move in self.game.legal_moves() if wanted <= set(move.split())]
        for _, group in _by_verb(legal):
            self.console.print(", ".join(group), markup=False, soft_wrap=False)
        if not legal:
            self._say("No legal move has that word.")

    def _hint(self, _: str) -> None:
        found = hint(self.game, Stream(0))
        moves = found["moves"]
        if "text" in found:
            self._say(found["text"], "bold")
        self._say(f"The expert would play: {'; '.join(moves)}" if moves else "Roll the die.")

    def _undo(self, _: str) -> None:
        last = self.history.undo_point(self.viewer)
        if last is None and self.viewer not in self.history.movers:
            raise WartableError("you have made no move to take back")
        if last is None or self.history.is_final(last):
            raise WartableError("undo stops at the last die or reveal")
        self._say(f"Took back {self.game.moves[last]}.")
        self.game = self.game.after(last)
        self.history.rewind(last)
        self.heard = {seat: min(heard, last) for seat, heard in self.heard.items()}
        self._keep()

    def _rules(self, _: str) -> None:
        from rich.markdown import Markdown

        from wartable.engine.display.rulebook import rulebook

        lines = rulebook(self.game.variant).markdown.splitlines()
        words = "\n".join(line for line in lines if not line.startswith("!["))
        self.console.print(Markdown(words), soft_wrap=False)

    def _save(self, name: str) -> None:
        path = self.autosave.save(self.game, Path(name.strip("\"'")) if name else None)
        self._say(f"Saved to {path}.")

    def _say(self, text: str, style: str = "") -> None:
        self.console.print("\n".join(map(printable, text.split("\n"))), style=style, markup=False)


def _quit(_: str) -> None:
    raise EOFError


def _by_verb(moves: list[str]) -> list[tuple[str, list[str]]]:
    def verb(move: str) -> str:
        return move.partition(" ")[0]

    return [(key, list(group)) for key, group in groupby(sorted(moves, key=verb), verb)]
