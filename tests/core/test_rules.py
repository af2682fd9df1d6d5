import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import NEARLY_WON, SEED, WON_AND_OVER, circling, played
from tui2048 import Board, Direction, Hint, Jump, KeepPlaying, Move, Tile, Variant
from tui2048.core.chance import new_tile
from tui2048.core.events import Moved
from tui2048.core.rules import Position, Refused, decide, start
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC

UP, LEFT, DOWN, RIGHT = map(Move, Direction)
commands = st.lists(
    st.sampled_from([UP, LEFT, DOWN, RIGHT] * 3 + [Hint(), KeepPlaying()])
    | st.builds(Jump, st.integers(-1, 60)),
    min_size=40,
    max_size=120,
)


def at(position, variant=CLASSIC):
    return Timeline(start(variant, SEED, 0, Position(Board.parse(position))))


def play(timeline, *commands):
    for command in commands:
        timeline.apply(decide(timeline.state, command, 0))
    return timeline.state


def test_a_seed_gives_the_same_game_for_ever():
    state = played(circling(100), seed="pinned")[0].state
    assert str(state.started.board) == "0 0 4 0/0 0 0 0/0 0 0 0/0 0 2 0"
    assert (str(state.position.board), state.position.score) == (
        "16 8 2 8/0 128 4 4/0 16 32 0/0 0 4 2",
        996,
    )


def test_new_tiles_are_fours_one_time_in_ten_and_land_anywhere_alike():
    board, draws = Board.parse("2 0 0 0/0 4 0 0/0 0 0 8/0 0 0 0"), 26_000
    tiles = [new_tile(board, CLASSIC, str(n // 100), n % 100) for n in range(draws)]
    assert sum(tile.value == 4 for tile in tiles) / draws == pytest.approx(0.1, abs=0.006)
    counts = Counter(tile[:2] for tile in tiles)
    assert sorted(counts) == board.empty_cells
    chi_squared = sum((count - 2000) ** 2 / 2000 for count in counts.values())
    assert chi_squared < 32.9  # The 99.9th percentile for 12 degrees of freedom.


@pytest.mark.parametrize(("chance", "values"), [(0, {2}), (0.5, {2, 4}), (1, {4})])
def test_the_odds_are_the_variants(chance, values):
    variant, board = Variant("odds", four_chance=chance), Board.parse("0 0/0 0")
    assert {new_tile(board, variant, SEED, moves).value for moves in range(200)} == values


def test_a_move_that_changes_nothing_is_not_a_move():
    with pytest.raises(Refused):
        play(at("8 4 4 2/0 2 2 0/0 0 0 0/0 0 0 0"), UP)


def test_a_win_waits_for_keep_playing_and_is_offered_once():
    timeline = at("1024 1024 0 0/0 0 0 0/1024 0 0 0/1024 0 0 0")
    assert play(timeline, LEFT).offers_keep_playing
    with pytest.raises(Refused, match="Keep Playing"):
        play(timeline, DOWN)
    state = play(timeline, KeepPlaying(), DOWN)
    assert state.position.board.cells.count(2048) == 2
    assert not state.offers_keep_playing
    assert not play(timeline, Jump(0), LEFT).offers_keep_playing


def test_one_move_can_both_win_and_end_the_game():
    state = play(at(WON_AND_OVER), LEFT)
    assert (state.position.won, state.over, state.offers_keep_playing) == (True, True, False)


def test_a_variant_can_end_at_its_goal():
    timeline = at(NEARLY_WON, Variant("short", ends_at_goal=True))
    assert play(timeline, LEFT).over
    for command in (DOWN, KeepPlaying()):
        with pytest.raises(Refused):
            play(timeline, command)
    assert not play(timeline, Jump(0)).over


@pytest.mark.parametrize("assist", [Hint(), Jump(0), Move(Direction.LEFT, by="engine")])
def test_points_before_the_first_assist_stay_unassisted(assist):
    timeline, _ = played(circling(20))
    before = timeline.state
    assert (before.assisted, before.unassisted_score) == (False, before.position.score)
    play(timeline, assist)
    for _ in range(30):
        play(timeline, Move(timeline.state.position.board.legal_moves[0]))
    assert timeline.state.assisted
    assert timeline.state.high_score > timeline.state.unassisted_score == before.position.score


@given(st.text("abc", max_size=3), commands)
def test_replay_and_snapshots_equal_play(seed, commands):
    started = start(Variant("small", 3, 4, goal=32), seed, 0)
    timeline, events, positions = Timeline(started), [], {}
    for command in commands:
        with suppress(Refused):
            events.append(decide(timeline.state, command, len(events)))
            timeline.apply(events[-1])
            position = timeline.state.position
            assert positions.setdefault(timeline.state.number, position) == position
    replayed = Timeline(started)
    for index, event in enumerate(events):
        if index == len(events) // 2:
            replayed = Timeline.restore(started, json.loads(json.dumps(replayed.snapshot())))
        replayed.apply(event)
    assert replayed.state == timeline.state
    assert {number: replayed.position(number) for number in positions} == positions
    line = [replayed.position(number) for number in replayed.line()]
    assert [position for position, _ in replayed.moves()] == line[:-1]


def test_a_tile_that_the_seed_did_not_give_is_refused():
    timeline = at(NEARLY_WON)
    event = decide(timeline.state, RIGHT, 0)
    with pytest.raises(Refused, match="seed"):
        timeline.apply(replace(event, tile=event.tile._replace(value=8)))


@pytest.mark.parametrize(
    "fields",
    [{"rows": 1}, {"cols": 17}, {"goal": 100}, {"four_chance": 2}, {"name": "\x1b[2J"}],
    ids=str,
)
def test_a_variant_checks_its_numbers(fields):
    with pytest.raises(Problem):
        Variant(**{"name": "odd", **fields})


@given(st.text("abc", max_size=3), commands, st.booleans(), st.data())
def test_a_streak_folds_as_its_moves_do_one_by_one(seed, commands, ends, data):
    started = start(Variant("small", 3, 4, goal=16, ends_at_goal=ends), seed, 0)
    slow, fast, moves = Timeline(started), Timeline(started), []
    for command in [*commands, Hint()]:
        if isinstance(command, Move) and data.draw(st.integers(0, 30)) == 30:
            command = replace(command, by="engine")
        with suppress(Refused):
            event = decide(slow.state, command, len(moves))
            slow.apply(event)
            if isinstance(command, Move):
                moves.append(event)
                continue
            while moves:
                length = fast.apply_streak(moves, [move.time for move in moves])
                if not length:
                    fast.apply(moves[0])
                    assert fast.state.position.won
                moves = moves[length or 1 :]
            fast.apply(event)
            assert fast.snapshot() == slow.snapshot()


@given(st.integers(0, 40), st.sampled_from(Direction), st.integers(-1, 4), st.integers(-1, 4))
def test_a_streak_takes_just_the_moves_that_the_rules_allow(moves, direction, row, col):
    for value in (2, 4):
        slow, fast = (played(circling(moves))[0] for _ in range(2))
        event = Moved(direction, Tile(row, col, value), 0)
        with suppress(Refused):
            slow.apply(event)
        fast.apply_streak([event], [0])
        assert fast.state == slow.state
