from pathlib import Path

import pytest

from tests.plugin.samples import tree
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
