"""The history keeps the same positions as a game, however it got to them."""

import pytest

from wartable.engine import SPECTATOR, Game, IllegalMoveError, Stream, Variant
from wartable.engine.history import History


@pytest.mark.parametrize("name", ["airships", "nanobots"])
def test_positions_and_events_agree_with_the_game_through_undos_and_a_reload(name):
    variant, stream = Variant.of(name), Stream(7)
    game, history = Game(variant), History(variant)
    for count in range(1, 301):
        legal = game.legal_moves()
        game.play(move := legal[stream.below(len(legal))])
        history.play(move)
        if count % 70 == 0:
            game = game.after(len(history) - 1 - stream.below(20))
            history.rewind(len(game.played))
    reloaded = History(variant)
    reloaded.restore(game.moves, history.marks)
    for kept in (history, reloaded):
        for played in (0, 127, 128, 129, len(kept)):
            assert kept.position(played).snapshot() == game.after(played).state.snapshot()
        for index, step in kept.steps(range(0, len(kept), 7)):
            public = [event for event in step.events if event.only is None]
            assert public == game.told(index)
            assert kept.was_told(index, SPECTATOR) == bool(public)


def test_a_draft_changes_nothing_until_it_is_committed():
    history = History(Variant.of("icbm"))
    start, draft = history.state.snapshot(), history.draft()
    draft.play("city a")
    with pytest.raises(IllegalMoveError):
        draft.play("city a")
    assert (len(history), history.state.snapshot()) == (0, start)
    history.commit(draft)
    assert history.undo_point(1) == 0
