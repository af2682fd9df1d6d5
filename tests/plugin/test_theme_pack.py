from contextlib import closing
from pathlib import Path

import pytest

from tests.plugin.samples import tree, write
from tui2048.play.session import Session
from tui2048.storage.paths import Paths
from tui2048.theme import index
from tui2048.theme.colour import contrast
from tui2048.theme.files import read_theme

PACK = Path(__file__).parents[2] / "plugins/extras/tui2048-landscapes"


def test_it_is_installed_used_and_removed(cli, home):
    assert "themes: aurora, canyon, orchard, reef" in cli("plugins", "install", PACK).stdout
    assert "Score 0." in cli("--plain", "--theme", "reef").stdout
    cli("plugins", "remove", "landscapes")
    assert "unknown theme 'reef'" in cli("--plain", "--theme", "reef", status=1).stderr
    assert not tree(home / "plugins")


@pytest.mark.parametrize("file", sorted(PACK.glob("tui2048_*/*.toml")), ids=lambda file: file.stem)
def test_its_text_is_readable(file):
    roles = read_theme(file).roles
    for ground, inks in {"page": "text muted good bad", "panel": "text muted"}.items():
        for ink in inks.split():
            assert contrast(roles[ground].colour, roles[ink].colour) >= 4.5, (ground, ink)


@pytest.mark.parametrize("folder", ["themes", "plugins/many/theme-files"])
def test_a_start_reads_only_the_theme_in_use_and_those_that_changed(home, monkeypatch, folder):
    def start():
        read.clear()
        with closing(Session(Paths.find())) as session:
            return session.catalog.themes, session.notices.take()

    read = []
    monkeypatch.setattr(
        index, "read_theme", lambda path: read.append(path.stem) or read_theme(path)
    )
    for n in range(30):
        write(home / folder / f"t{n}.toml", f"extends = 'dark'\n[tiles]\n2 = '#0000{n:02}'")
    write(home / folder / "heir.toml", "extends = 't7'\n[tiles]\n4 = 'red'")
    first = start()[0]["heir"]

    themes, _ = start()
    assert themes["heir"] == first
    assert read == ["heir", "t7"]

    (home / folder / "t9.toml").unlink()
    assert themes["t9"].styles == themes["dark"].styles

    write(home / folder / "t1.toml", "name = 'renamed'")
    write(home / folder / "t2.toml", "[tiles]\n2 = 'no colour'")
    for expected in (["t1", "t2"], ["t2"]):
        themes, [notice] = start()
        assert read == expected
        assert {"t1", "t2", "t9", "renamed"} & set(themes) == {"renamed"}
        assert "t2.toml: tiles.2" in notice
