"""A bot of your own, for Airships.

wartable simulate airships --bots examples/cautious_bot.py:Cautious,random --set players=2
"""

from wartable import Bot, View


class Cautious(Bot):
    """Fills its hold first, and only then picks on the weakest ship in range."""

    def choose(self, view: View) -> str:
        legal, ships = view.legal_moves(), view.board["ships"]
        cargo = ships[view.seat - 1]["cargo"]
        if "item" in legal and cargo["atk"] + cargo["dfn"] - 2 < view.options["max_items"]:
            return "item"
        if attacks := [move for move in legal if move.startswith("attack")]:
            return min(attacks, key=lambda move: ships[int(move.split()[1]) - 1]["hull"])
        return "crew atk" if "crew atk" in legal else legal[self.stream.below(len(legal))]
