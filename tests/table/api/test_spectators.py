import json
from contextlib import ExitStack

import pytest

from tests.serving import PATIENCE, next_message


@pytest.mark.slow
def test_a_crowd_is_sent_a_few_states_each_and_the_players_hear_its_size(pair):
    red, _ = pair
    with ExitStack() as opened:
        own, crowd = opened.enter_context(red.socket()), []
        for number in range(1, 41):
            crowd.append(opened.enter_context(red.spectator.socket()))
            assert next_message(crowd[-1])["state"]["spectators"] == number
        next_message(own, lambda message: message["state"]["spectators"] == 40)
        red.play("drop 1")
        repeats = 0
        for socket in crowd:
            while (state := json.loads(socket.recv(PATIENCE))["state"])["version"] == 0:
                repeats += 1
            assert state["spectators"] == 40
    assert repeats < 2 * 40
