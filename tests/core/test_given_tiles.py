import pytest

from tests.elsewhere import game
from tests.support import SEED
from tui2048 import Board, Direction, Jump, Move
from tui2048.core.board import Tile
from tui2048.core.rules import Position, Refused, start, start_given
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.play.game import Game
from tui2048.plugin.view import GameView

AT = Position(Board.parse("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0"))


def test_the_player_places_each_tile_where_tiles_are_given():
    board = Game(Timeline(start_given(CLASSIC, "", 0, AT)))
    for wrong in (Tile(0, 0, 2), Tile(4, 0, 2), Tile(-1, 0, 2), Tile(1, 1, 8)):
        with pytest.raises(Refused):
            board.play(Move(Direction.LEFT, tile=wrong))
    for tile in (Tile(3, 3, 4), Tile(2, 2, 2)):
        board.play(Jump(0))
        assert board.play(Move(Direction.LEFT, tile=tile)).tile == tile
    board.play(Move(Direction.DOWN))  # The win is no pause, and the seed deals this tile.
    board.play(Jump(0))
    assert board.play(Move(Direction.LEFT)).tile == Tile(2, 2, 2)
    assert board.state.started.imported


def test_a_seeded_game_takes_no_chosen_tile():
    seeded = Game(Timeline(start(CLASSIC, SEED, 0, AT)))
    dealt = seeded.timeline.decide(Move(Direction.LEFT), 0).tile
    with pytest.raises(Refused, match="the seed"):
        seeded.play(Move(Direction.LEFT, tile=dealt._replace(value=6 - dealt.value)))


def test_every_way_of_looking_back_has_the_given_tiles():
    _, (*_, opening), *steps = game(40)
    timeline = Timeline(started := start_given(CLASSIC, "", 0, opening))
    for way, tile, _ in steps:
        timeline.apply(timeline.decide(Move(way, tile=tile), 0))
    restored = Timeline.restore(started, timeline.snapshot())
    for number, (way, tile, position) in enumerate(steps, 1):
        slide, new = restored.motion(number)
        assert (slide.direction, new, slide.board.place(new)) == (way, tile, position.board)
        assert GameView(restored).board_at(number) == position.board
