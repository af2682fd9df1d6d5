"""Every size of terminal, from the smallest to 250x70."""

from contextlib import closing
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.support import NEARLY_OVER, NEARLY_WON, SEED
from tui2048 import Board, Direction, Move
from tui2048.core.rules import Position, start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.render.buttons import ButtonsPicture
from tui2048.render.geometry import Area, Size
from tui2048.render.grid import fit_grid
from tui2048.render.layout import SMALLEST, Plan, lay_out
from tui2048.storage.paths import Paths
from tui2048.ui.moment import Moment
from tui2048.ui.scene import compose_scene

HARMLESS = {"menu", "help", "themes", "variants", "games", "stats"}
SLIP = Size(4, 2)
"""How far from the D-pad a thumb may land."""


def overlap(one, other):
    across = one.x < other.right and other.x < one.right
    return across and one.y < other.bottom and other.y < one.bottom


def buttons_of(scene):
    return [
        (button, place._replace(x=area.x + place.x, y=area.y + place.y), area)
        for area, picture in scene.parts.values()
        if isinstance(picture, ButtonsPicture)
        for button, place in picture.places
    ]


def inside(part, whole):
    return whole.holds(part.x, part.y) and whole.holds(part.right - 1, part.bottom - 1)


def check(scene, size, needed):
    areas = [area for area, _ in scene.parts.values() if area]
    assert all(inside(area, Area(0, 0, *size)) for area in areas)
    assert not any(overlap(*pair) for pair in combinations(areas, 2))
    status, words = scene.parts["status"]
    assert words.lines(status.size) is not None
    buttons, dpad = buttons_of(scene), scene.layout.dpad
    actions = [button.action for button, _, _ in buttons]
    assert needed <= set(actions)
    assert len(actions) == len(set(actions))
    for button, place, rack in buttons:
        assert inside(place, rack)
        assert cell_len(button.label) <= place.width
        assert scene.action_at(place.right - 1, place.bottom - 1) == button.action
        assert button.action in HARMLESS or not overlap(place, dpad.grown(*SLIP))
    places = [place for _, place, _ in buttons]
    assert not any(overlap(one.grown(1, 0), other) for one, other in combinations(places, 2))
    for direction in Direction if "dpad" in scene.parts else ():
        key = scene.layout.cross.key(direction)
        assert scene.action_at(dpad.x + key.x, dpad.y + key.y) == direction


@pytest.mark.parametrize(
    ("position", "needed", "every"),
    [
        (None, {"new", "undo", "hint", "menu", "quit"}, 1),
        (NEARLY_WON, {"new", "continue", "menu"}, 7),
        (NEARLY_OVER, {"new", "undo", "menu"}, 7),
    ],
    ids=["playing", "won", "over"],
)
def test_nothing_overlaps_is_cut_off_or_is_out_of_reach(position, needed, every):
    game = Game(Timeline(start(CLASSIC, SEED, 0, position and Position(Board.parse(position)))))
    if position:
        game.play(Move(Direction.LEFT))
    with closing(Session(Paths.find())) as session:
        seat = session.seat(game)
        for size in list(map(Size._make, product(range(34, 251), range(10, 71))))[::every]:
            scene = compose_scene(session, seat, size, Moment())
            if scene.layout is None:
                assert size.height < SMALLEST.height and size.width < 80, size
                continue
            try:
                check(scene, size, needed)
                layout, grid = scene.layout, fit_grid(4, 4, scene.layout.board.size)
                assert min(grid.frame) > 0
                beside = layout.dpad.x > layout.board.right
                assert beside == (size.height < SMALLEST.height)
                assert beside or 0 <= layout.dpad.y - layout.board.bottom <= 1
                unused = size.height - (layout.dpad.bottom - layout.header.y)
                assert beside or unused < 4 or layout.cross.arm == 3
            except AssertionError as error:
                raise AssertionError(f"at {size}") from error


@given(st.integers(2, 16), st.integers(2, 16), st.integers(1, 260), st.integers(1, 80))
def test_any_board_fits_or_names_a_size_that_does(rows, cols, width, height):
    size = Size(width, height)
    layout = lay_out(rows, cols, size)
    if isinstance(layout, Size):
        assert layout.width > width or layout.height > height
        size, layout = layout, lay_out(rows, cols, layout)
    areas = [layout.header, layout.status, layout.board, layout.dpad, layout.left, layout.right]
    areas = [area for area in (*areas, *layout.toolbars, layout.tip) if area]
    assert all(inside(area, Area(0, 0, *size)) for area in areas)
    assert not any(overlap(*pair) for pair in combinations(areas, 2))


def test_the_sizes_that_people_use():
    assert lay_out(4, 4, Size(50, 45)).cross.arm == 3
    assert {lay_out(4, 4, Size(width, 12)).plan for width in (80, 90)} == {Plan.SHORT}
    for size in (Size(120, 30), Size(120, 40), Size(50, 45)):
        assert fit_grid(4, 4, lay_out(4, 4, size).board.size).large_digits
    for shape in ((3, 3), (4, 6), (5, 5), (6, 6), (8, 8)):
        assert min(fit_grid(*shape, lay_out(*shape, Size(40, 20)).board.size).frame) > 0
    assert not isinstance(lay_out(16, 16, Size(80, 24)), Size)


@pytest.mark.parametrize("size", [Size(80, 24), Size(120, 30), Size(80, 12), Size(50, 45)], ids=str)
def test_a_click_in_or_beside_the_cross_counts_for_the_nearest_arrow(size):
    cross = lay_out(4, 4, size).cross
    width, height = cross.size
    assert all(cross.nearest(x, y) for x, y in product(range(-2, width + 2), range(-1, height + 1)))
    sides = (-2, height // 2), (width + 1, height // 2), (width // 2, -1), (width // 2, height)
    assert [cross.nearest(*at) for at in sides] == ["left", "right", "up", "down"]
    assert cross.nearest(0, 0) == "left"
    assert cross.nearest(-3, 0) is cross.nearest(0, height + 1) is None
