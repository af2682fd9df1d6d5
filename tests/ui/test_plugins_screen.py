import os
import signal
from pathlib import Path

import psutil
import pytest

from tests.plugin.samples import DIE, hook, project, tree, variant, write

SIZES = [(80, 24), (40, 20)]


async def change(player, *buttons):
    await player.click(*buttons)
    await player.settle()


@pytest.mark.parametrize("size", SIZES)
async def test_the_mouse_alone_installs_a_pack_and_uses_it(play, home, size):
    async with play(size=size) as player:
        await player.from_menu("Themes")
        await player.click("Get more", "landscapes")
        assert "kB" in player.text
        await player.click(" Install ")
        await player.sees("Installed landscapes.")
        await player.click("OK", "Back", "aurora", "OK")
        assert player.session.preferences.theme(player.session.catalog).name == "aurora"

        await player.from_menu("Engines")
        await player.click("Get more", "landscapes")
        await change(player, "Disable")
        assert "aurora" not in player.session.catalog.themes
        await change(player, "Enable")
        await change(player, "Remove", "No")
        assert "aurora" in player.session.catalog.themes
        await change(player, "Remove", "Yes")
        assert not tree(home / "plugins")
    assert "aurora" not in (home / "settings.toml").read_text()


async def test_what_is_installed_or_upgraded_works_at_once(play, tmp_path):
    def code(word):
        return (
            hook("actions", f"return [Action('say', lambda game: '{word} said', ('y',))]")
            + hook("observers", f"return [Observer('see', lambda game, event: '{word} saw')]")
            + hook("panels", f"return [Panel('show', lambda game: '{word} shown')]")
            + variant(f"{word}-rules")
        )

    file = write(tmp_path / "my sea.py", code("one"))
    async with play() as player:
        await player.from_menu("Plugins")
        await player.click("Add from")
        assert "your rights" in player.text
        await player.press(*f"'{file}'", "enter")
        await player.sees("Installed my sea.")
        await player.press("enter", "escape", "y")
        assert "one said" in player.text and "Say" in player.text

        file.write_text(code("two"))
        await player.from_menu("Plugins")
        await player.click("my sea", "Upgrade")
        await player.sees("Upgraded my sea.")
        await player.press("enter", "escape", "y")
        assert "two said" in player.text
        await player.sees("two shown")
        await player.press("a", "d")
        await player.sees("two saw")
        await player.click("Variants", "two-rules")
        assert player.state.started.variant.name == "two-rules"


async def test_errors_are_shown_as_plain_text(play, home):
    write(home / "plugins/[b]ad.py", "raise ValueError('[/red]')")
    async with play() as player:
        await player.from_menu("Plugins")
        await player.click("[b]ad")
        assert "Error: ValueError: [/red]" in player.text
        await player.press("o", *"[nil]", "enter")
        await player.sees("'[nil]': no such file")


def test_with_no_plugins_one_can_still_be_removed(launch, home):
    file = write(home / "plugins/fatal.py", DIE)
    with launch("--no-plugins") as terminal:
        terminal.send("t")
        for text in ("Get more", "fatal", "Remove", "Yes"):
            terminal.click(text)
        terminal.wait(lambda: "fatal" not in terminal.text)
    assert not file.exists()


async def test_a_plugins_own_action_called_plugins_still_works(play, home):
    action = "Action('plugins', lambda game: 'Mine.', ('y',), 'Own')"
    write(home / "plugins/old.py", hook("actions", f"return [{action}]"))
    async with play() as player:
        await player.press("y")
        assert "Mine." in player.text
        await player.from_menu("Plugins")
        assert "Built in" in player.text


@pytest.mark.parametrize("ending", ["cancel", "quit", "hang up", "kill"])
def test_an_install_that_is_cut_short_leaves_nothing(launch, home, tmp_path, ending):
    os.mkfifo(building := tmp_path / "building")
    folder = project(tmp_path / "sea", "sea", variant("tide"))
    # A build that would ask a question if it had a terminal, and never ends.
    backend = f"""
import os, threading
try: os.write(os.open('/dev/tty', os.O_RDWR), b'Password?')
except OSError: pass
with open({str(building)!r}, 'w') as pipe: pipe.write(str(os.getpid()))
threading.Event().wait()
"""
    write(folder / "backend.py", backend)
    (scratch := tmp_path / "scratch").mkdir()
    with launch(env={"TMPDIR": str(scratch), "PIP_NO_INDEX": "1"}) as terminal:
        terminal.send("\x1b[200~q\x1b[201~t")  # On the board, a paste is nothing.
        terminal.click("Get more")
        terminal.wait("Built in")
        terminal.send(f"o\x1b[200~{folder}\n\x1b[201~\r")
        terminal.wait("Putting it together")
        builder = psutil.Process(int(Path(building).read_text()))
        game = psutil.Process(terminal.process.pid)
        started = game.children(recursive=True)
        assert builder in started
        if ending == "cancel":
            terminal.click("Cancel")
            terminal.wait(lambda: "Cancel" not in terminal.text)
        elif ending == "quit":
            terminal.send("\x03")
            assert terminal.wait_for_exit() == 0
        elif ending == "hang up":
            terminal.hang_up()
        else:
            game.send_signal(signal.SIGKILL)
        for process in started:
            wait_until_gone(process)
        assert b"Password?" not in terminal.output
    assert not (home / "plugins").exists() and not tree(scratch)


def wait_until_gone(process):
    """An orphan stays a zombie where nothing reaps it."""
    for _ in range(3000):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return
            process.wait(0.01)
        except psutil.NoSuchProcess:
            return
        except psutil.TimeoutExpired:
            continue
    pytest.fail(f"{process.cmdline()} is still running")
