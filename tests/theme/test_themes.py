from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import nested, scalars, toml_files
from tests.theme.checks import COLOURFUL, VALUES, check_apart, check_readable, fitted
from tui2048 import THEMES_FOLDER, Theme
from tui2048.core.text import Problem
from tui2048.theme.colour import contrast, distance, linear_rgb, rgb
from tui2048.theme.files import built_in_theme, read_theme
from tui2048.theme.model import ROLES, Shade
from tui2048.theme.palette import APART, Depth, Palette

BUNDLED = sorted(path.stem for path in THEMES_FOLDER.glob("*.toml"))
LANDSCAPES = Path(__file__).parents[2] / "plugins/extras/tui2048-landscapes/tui2048_landscapes"
OUR_FILES = [*THEMES_FOLDER.glob("*.toml"), *LANDSCAPES.glob("*.toml")]
# Full dichromacy in linear RGB, from Machado, Oliveira and Fernandes (2009).
DEFICIENCIES = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def test_the_bundled_themes():
    released = {"classic", "colour-blind-safe", "dark", "high-contrast", "mono", "terminal"}
    assert set(BUNDLED) == {*released, "menagerie"}
    assert all(set(built_in_theme(name).roles) == set(ROLES) for name in BUNDLED)


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)
    assert rgb("color(209)") == (255, 135, 95)


@pytest.mark.parametrize("depth", [*COLOURFUL, Depth.BASIC])
@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_themes_are_readable_and_apart(name, depth):
    palette = Palette(built_in_theme(name), depth)
    check_readable(palette)
    check_apart(palette)


@pytest.mark.parametrize("path", sorted(OUR_FILES), ids=lambda path: path.stem)
def test_our_themes_show_exactly_the_256_colours_that_they_name(path):
    theme = read_theme(path)
    palette = Palette(theme, Depth.INDEXED)
    shown = [(shade, getattr(palette, role)) for role, shade in theme.roles.items()]
    for value, style in theme.styles.items():
        background, text = palette.tile(value or 1 << 19)
        shown += [(style.background, background), (style.text or Shade(text), text)]
    assert [pair for pair in shown if (pair[0].stand_in or pair[0].colour) != pair[1]] == []
    first = [palette.empty, *(palette.tile(value)[0] for value in (2, 4, 8))]
    assert min(distance(*pair) for pair in combinations(first, 2)) >= 2.5 * APART


def test_a_stand_in_belongs_to_one_use_of_a_colour():
    theme = Theme("twins", colors={"page": ["#eee", 230], "board": ["#eee", 250], "bad": "#c43c1c"})
    palette = fitted(theme, Depth.INDEXED)
    assert (palette.page, palette.board) == ("color(230)", "color(250)")
    assert palette.bad != fitted(Theme("plain"), Depth.INDEXED).bad


def test_a_new_button_does_not_inherit_the_old_ones_hover():
    assert fitted(Theme("navy", colors={"button": "#000080"}), Depth.TRUE).hover == "#4040a0"


def test_classic_gives_each_value_its_own_colour_of_the_256():
    palette = Palette(built_in_theme("classic"), Depth.INDEXED)
    tiles = [palette.tile(value)[0] for value in VALUES[:17]]
    assert all(colour.startswith("color(") for colour in tiles)
    assert min(distance(*pair) for pair in combinations(tiles, 2)) >= APART


@pytest.mark.parametrize("depth", COLOURFUL)
@pytest.mark.parametrize("deficiency", DEFICIENCIES)
def test_the_colour_blind_theme_under_simulated_deficiency(deficiency, depth):
    def see(colour):
        seen = (
            min(1, max(0, sum(a * b for a, b in zip(row, linear_rgb(colour), strict=True))))
            for row in DEFICIENCIES[deficiency]
        )
        coded = (12.92 * v if v <= 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055 for v in seen)
        return "#" + bytes(round(255 * value) for value in coded).hex()

    palette = Palette(built_in_theme("colour-blind-safe"), depth)
    check_apart(palette, see, least=2 * APART)
    assert all(contrast(*map(see, palette.tile(value))) >= 4.5 for value in VALUES)


colours = st.sampled_from(["#000", "#fff", "#808080"]) | st.binary(min_size=3, max_size=3).map(
    bytes.hex
)


@given(
    st.dictionaries(st.sampled_from(ROLES), colours),
    st.dictionaries(st.sampled_from([*VALUES[:12], "higher"]), colours),
    st.sampled_from([*COLOURFUL, Depth.BASIC]),
)
def test_a_strangers_theme_is_kept_apart_and_readable(roles, tiles, depth):
    palette = fitted(Theme("stranger", colors=roles, tiles=tiles), depth)
    check_apart(palette)
    assert all(contrast(*palette.tile(value)) >= 4.5 for value in VALUES)


def test_given_colours_are_kept_where_the_terminal_has_them():
    theme = Theme("sea", tiles={2: {"background": "#1e6091", "text": "#aabbcc"}, 4: ["#123", 25]})
    assert fitted(theme, Depth.TRUE).tile(2) == ("#1e6091", "#aabbcc")
    assert fitted(theme, Depth.TRUE).tile(4)[0] == "#112233"
    assert fitted(theme, Depth.INDEXED).tile(4)[0] == "color(25)"


def test_higher_starts_above_a_themes_own_highest_tile():
    palette = fitted(Theme("short", tiles={2048: "#ff0000", "higher": "#0000ff"}), Depth.TRUE)
    assert palette.tile(4096)[0] == "#0000ff"


def test_a_theme_saved_on_windows_and_typed_loosely(tmp_path):
    path = tmp_path / "Sea.toml"
    path.write_bytes(
        b'\xef\xbb\xbfExtends = "Classic"\r\n\r\n[Colours]\r\nPAGE = "Light Blue"\r\n'
        b'[TILES]\r\n2 = "#ABC"\r\n4 = " 1E6091 "\r\n'
    )
    theme = read_theme(path)
    assert (theme.name, theme.roles) == ("Sea", {"page": Shade("#add8e6")})
    assert [theme.styles[value].background.colour for value in (2, 4)] == ["#aabbcc", "#1e6091"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[tiles]\n2 = "#12"', "tiles.2: expected a colour such as"),
        ('[tiles]\n3 = "red"', "expected keys such as 2, 4, 8"),
        ('[colors]\npaeg = "red"', "unknown key in [colors] 'paeg' (known: page, text"),
        ('tile = "red"', "unknown key 'tile' (known: name,"),
        ('extends = "sepia"', "unknown theme 'sepia' (known: classic,"),
        ('extends = "sea"', "in a circle"),
        ('[labels]\n2 = "\\u001b[2J"', "labels.2: expected a line of at most 60"),
        ("[tiles", "not valid TOML"),
    ],
)
def test_a_wrong_theme_names_the_file_the_key_and_what_was_expected(cli, home, content, cause):
    (home / "themes").mkdir()
    (home / "themes/sea.toml").write_text(content)
    (notice,) = cli().stderr.splitlines()
    assert "sea.toml" in notice
    assert cause in notice


def test_all_of_a_files_mistakes_are_reported_together(cli, home):
    tiles = "".join(f'{value} = "no{value}"\n' for value in VALUES[1:12])
    (home / "themes").mkdir()
    (home / "themes/sea.toml").write_text(
        'nmae = "sea"\nextends = "sepia"\ndescription = 7\n[colors]\npaeg = "rde"\nbaord = "red"\n'
        f'[labels]\n5 = 6\n[tiles]\n2 = {{ txet = "red", background = ["red", 3] }}\n{tiles}'
    )
    (notice,) = cli().stderr.splitlines()
    wrong = ["nmae", "sepia", "description", "paeg", "rde", "baord", "labels.5", "'5'", "txet"]
    wrong += ["tiles.2.background"]
    wrong += [f"'no{value}'" for value in VALUES[1:12]]
    assert [word for word in wrong if word not in notice] == []


def test_mistakes_too_many_to_show_are_counted():
    with pytest.raises(Problem, match=r"; and \d+ more$") as caught:
        Theme("wrong", colors={f"role{n}": "red" for n in range(500)})
    assert len(str(caught.value)) < 1000


_tables = st.dictionaries(
    st.sampled_from(["2", "page", "higher", "3", "²"]), colours | nested(scalars), max_size=3
)


@given(
    toml_files(["name", "extends", "description", "colors", "tiles", "labels"], _tables | scalars)
)
def test_fuzzed_themes_are_usable_or_a_clear_problem(tmp_path, content):
    (tmp_path / "fuzzed.toml").write_bytes(content)
    try:
        theme = read_theme(tmp_path / "fuzzed.toml")
    except Problem as problem:
        assert "fuzzed.toml: " in str(problem)
    else:
        check_apart(fitted(theme, Depth.INDEXED))


@pytest.mark.parametrize(
    ("environ", "depth"),
    [
        ({"TERM": "xterm-256color"}, Depth.INDEXED),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, Depth.TRUE),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, Depth.NONE),
        ({"TERM": "xterm-ghostty"}, Depth.TRUE),
        ({"TERM": "tmux"}, Depth.INDEXED),
        ({"TERM": "screen", "TMUX": "/socket,1,0", "COLORTERM": "truecolor"}, Depth.INDEXED),
        ({"TERM": "tmux-256color", "COLORTERM": "truecolor"}, Depth.INDEXED),
        ({"TERM": "tmux-direct"}, Depth.TRUE),
        ({"TERM": "vte-256color"}, Depth.INDEXED),
        ({"TERM": "vt220"}, Depth.NONE),
        ({"TERM": "screen", "STY": "1.pts", "COLORTERM": "truecolor"}, Depth.BASIC),
        ({"TERM": "linux"}, Depth.BASIC),
    ],
    ids=str,
)
def test_the_depth_of_a_terminal(environ, depth):
    assert Depth.of_terminal(environ) is depth
