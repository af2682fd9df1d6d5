"""Theme files that change while the game is running."""

import pytest

from tests.plugin.samples import hook, write
from tui2048.play.session import Session
from tui2048.storage.paths import Paths
from tui2048.ui import theme_watcher

RED, GREEN = "#d70000", "#00af00"


def coloured(colour, more=""):
    return f'{more}\n[colors]\npage = "{colour}"\npanel = "#5f00{colour[1:3]}"\n'


@pytest.fixture
def sea(home, monkeypatch):
    """The file of the chosen theme."""
    monkeypatch.setattr(theme_watcher, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(theme_watcher, "SETTLE_SECONDS", 0.02)
    (home / "themes").mkdir()
    (home / "settings.toml").write_text('theme = "sea"')
    (home / "themes/sea.toml").write_text(coloured(RED))
    return home / "themes/sea.toml"


async def turns(player, colour):
    await player.until(lambda: player.background(79, 23) == colour)


async def test_an_edit_reaches_the_game_and_an_open_dialog(play, sea):
    async with play() as player:
        await player.press("m")
        assert player.background(*player.find("History")) == "#5f00d7"
        sea.with_suffix(".new").write_text(coloured(GREEN))
        sea.with_suffix(".new").replace(sea)
        await turns(player, GREEN)
        await player.until(lambda: player.background(*player.find("History")) == "#5f0000")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("[colors]\npage = ", "TOML"), ("", "empty"), ('name = "dark"', "taken"), (None, "such")],
)
async def test_a_wrong_file_keeps_the_last_good_look(play, sea, content, cause):
    async with play() as player:
        sea.unlink() if content is None else sea.write_text(content)
        await player.sees(cause)
        await player.press("m", "escape")
        assert player.background(79, 23) == RED
        sea.write_text(coloured(GREEN))
        await turns(player, GREEN)


async def test_a_file_that_was_wrong_at_the_start_shows_once_it_is_mended(play, sea):
    sea.write_text('extends = "base"')
    async with play() as player:
        sea.with_stem("base").write_text(coloured(GREEN))
        await turns(player, GREEN)
        sea.with_stem("base").write_text(coloured(RED))
        await turns(player, RED)


async def test_the_look_follows_a_theme_or_a_file_that_is_renamed(play, sea):
    async with play() as player:
        sea.write_text(coloured(GREEN, 'name = "ocean"'))
        await turns(player, GREEN)
        sea.rename(sea.with_stem("other")).write_text(coloured(RED, 'name = "ocean"'))
        await turns(player, RED)
        assert player.session.notices.told == []


async def test_the_open_picker_follows_the_folder_but_for_disabled_files(play, sea, home):
    (home / "settings.toml").write_text('theme = "sea"\ndisabled_plugins = ["hidden"]')
    sea.with_stem("hidden").write_text(coloured(GREEN))
    async with play() as player:
        await player.press("t")
        sea.with_stem("moss").write_text(coloured(GREEN))
        await player.sees("moss")
        assert "hidden" not in player.text
        await player.click("moss")
        await turns(player, GREEN)
        sea.with_stem("moss").unlink()
        await player.until(lambda: "moss" not in player.text)


def test_labels_that_are_added_reach_a_real_terminal(launch, sea):
    with launch() as terminal:
        sea.write_text('[labels]\n2 = "🐣 chick"\n4 = "🐣 chick"')
        terminal.wait("chick")


@pytest.mark.parametrize("holder", ["pack", "code"])
async def test_an_edit_shows_wherever_the_file_is_kept(play, sea, home, holder):
    file = write(home / "plugins/shore/theme-files/sea.toml", sea.read_text())
    sea.unlink()
    if holder == "code":
        write(home / "plugins/shore/__init__.py", hook("themes", f"return [{str(file)!r}]"))
    Session(Paths.find()).close()  # So that the next start has the cache of names.
    async with play() as player:
        await turns(player, RED)
        file.write_text(coloured(GREEN))
        await turns(player, GREEN)
