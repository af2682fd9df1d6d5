import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.theme.checks import COLOURFUL, check_apart, check_readable, fitted
from tui2048.core.text import Problem
from tui2048.theme.files import read_theme
from tui2048.theme.palette import Depth
from tui2048.theme.schemes import scheme_to_theme_toml

GREYS = ["1e2030", "000000", "303030", "505050", "909090", "e0e0e0", "f0f0f0", "ffffff"]
HUES = ["e05060", "e09050", "e0d070", "70c070", "50c0c0", "6080e0", "b070d0", "012345"]
COLOURS = GREYS + HUES


def entries(form="{}", colours=COLOURS, indent=""):
    return "".join(f"{indent}base{n:02X}: {form.format(c)}\n" for n, c in enumerate(colours))


FLAT = "scheme: Dusk\nauthor: Anon\n" + entries('"{}"')


def converted(tmp_path, content):
    (tmp_path / "dusk.yaml").write_bytes(content.encode() if isinstance(content, str) else content)
    (tmp_path / "out.toml").write_text(scheme_to_theme_toml(tmp_path / "dusk.yaml"), "utf-8")
    return read_theme(tmp_path / "out.toml")


def test_a_scheme_keeps_its_name_its_credit_and_its_colours(tmp_path):
    theme = converted(tmp_path, FLAT)
    assert (theme.name, theme.description) == ("dusk", "Dusk, by Anon")
    palette = fitted(theme, Depth.TRUE)
    assert (palette.page, palette.text, palette.tile(8)[0]) == ("#1e2030", "#e0e0e0", "#6080e0")


@pytest.mark.parametrize(
    "content",
    [
        entries(),
        entries("#{}  # a comment"),
        entries("0x{}").upper().replace("0X", "0x"),
        "---\nsystem: base16\nname: [odd]\npalette:\n" + entries("'#{}'", indent="  "),
        "\ufeff" + FLAT.replace("\n", "\r\n\r\n"),
        FLAT.encode("utf-16"),
    ],
    ids=["unquoted", "unquoted with #", "capitals", "palette", "BOM and CRLF", "UTF-16"],
)
def test_a_scheme_as_people_save_it(tmp_path, content):
    theme, clean = converted(tmp_path, content), converted(tmp_path, FLAT)
    assert (theme.roles, theme.styles) == (clean.roles, clean.styles)


def test_the_bright_colours_of_base24_are_used(tmp_path):
    wide = converted(tmp_path, entries(colours=COLOURS + HUES))
    assert wide.styles != converted(tmp_path, FLAT).styles


@given(st.lists(st.binary(min_size=3, max_size=3).map(bytes.hex), min_size=16, max_size=24))
@example(GREYS[::-1] + HUES)
@example(["777777"] * 16)
def test_any_colours_give_a_readable_theme(tmp_path, colours):
    theme = converted(tmp_path, entries(colours=colours))
    for depth in COLOURFUL:
        check_readable(fitted(theme, depth))
        check_apart(fitted(theme, depth))


_LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a base16 or base24 scheme"),
        ("base00: red\nbase01: '12'", "got 'red'; base01: cannot be '12'; it lacks base02, base03"),
        ("a: b\n\tc: d", "not valid YAML on line 2"),
        (b"author: Jos\xe9\n", "not UTF-8"),
        ('a: "\\Uffffffff"', "out of range"),
        ("[" * 30_000, "nested deeper"),
        ("#" * 40_000, "larger than the limit"),
        (_LAUGHS + "base00: *a99", "got a list"),
        ("base00: !!python/object/apply:print [x]", "got a list"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_wrong_scheme_names_the_file_and_the_cause(tmp_path, content, cause):
    with pytest.raises(Problem, match=rf"dusk\.yaml: .*{cause}"):
        converted(tmp_path, content)


@given(st.integers(0, len(FLAT)), st.text('[]{}:&*!?-"\\#%|> \n\t\0a1', max_size=6))
def test_a_damaged_scheme_is_usable_or_a_clear_problem(tmp_path, at, damage):
    try:
        theme = converted(tmp_path, FLAT[:at] + damage + FLAT[at:])
    except Problem as problem:
        assert "dusk.yaml: " in str(problem)
    else:
        check_readable(fitted(theme, Depth.INDEXED))
