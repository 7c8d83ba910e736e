"""Play one seat at a running table, through the HTTP API, with the standard library alone.

python examples/http_bot.py http://127.0.0.1:8420    # starts Airships against three bots
python examples/http_bot.py 'INVITE LINK'            # takes a seat in a match of yours
"""

import json
import random
import re
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(state: dict[str, Any]) -> str:
    """Your bot goes here. It has `state["view"]` to go by."""
    attacks = [move for move in state["legal"] if move.startswith("attack")]
    return str(random.choice(attacks or state["legal"]))


def call(url: str, body: object = None, token: str = "") -> Any:
    """GET, or POST if there is a body."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    sent = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, sent, headers)) as response:
        return json.load(response)


def play(link: str) -> None:
    table = link.partition("#")[0].rstrip("/")
    if invited := re.search(r"#/match/(\w+)\?invite=(\w+)", link):
        match_id, invite = invited.groups()
    else:
        terms = {"game": "airships", "options": {"hull": 5}, "seats": ["human"] + ["easy"] * 3}
        made = call(f"{table}/api/matches", terms)
        match_id, invite = made["id"], made["invites"][0]
    match = f"{table}/api/matches/{match_id}"
    token = call(f"{match}/seats", {"invite": invite, "name": "Example bot"})["token"]
    state = call(match, token=token)
    while not state["over"]:
        if not state["legal"]:
            time.sleep(0.05)
            state = call(match, token=token)
            continue
        try:
            move = {"version": state["version"], "move": choose(state)}
            state = call(f"{match}/moves", move, token)
        except HTTPError as refusal:
            if refusal.code != 409:  # A 409 means that the position has changed: look again.
                raise
            state = call(match, token=token)
    print(state["outcome"]["text"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        play(sys.argv[1])
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except (OSError, ValueError) as error:
        sys.exit(f"No table answers there: {error}")
