import os
import random
import signal

import pytest

from tests.support import NEARLY_OVER, NEARLY_WON, SEED, circling, played, store
from tests.terminal import ARROW_KEYS, click

RUNS = int(os.environ.get("TUI2048_MONKEYS", "3"))
KEYS = [*"wasdwasdurncyi!vgxbztefm?-+ \r\x7f", *ARROW_KEYS.values(), *["\x1b\x00"] * 6, "\x1b[F"]
SIZES = [(80, 24), (40, 20), (34, 14), (120, 40), (20, 8), (61, 27)]


@pytest.mark.parametrize("seed", range(RUNS))
def test_random_keys_clicks_and_resizes_never_crash_it(launch, home, cli, seed):
    chance = random.Random(seed)
    store(home, played(circling(40))[1])
    (home / "keys.toml").write_text("quit = []")
    position = chance.choice([NEARLY_WON, NEARLY_OVER, "2 2/4 0", "2 0 0 0 0 0 0 2/" * 9])
    with launch("--seed", SEED, "--from", position) as terminal:
        for _ in range(250):
            width, height = terminal.screen.columns, terminal.screen.lines
            x, y = chance.randrange(width), chance.randrange(height)
            if chance.random() < 0.03:
                terminal.resize(*chance.choice(SIZES))
            elif chance.random() < 0.4 and "Quit" not in terminal.screen.display[y]:
                terminal.send(click(x, y))
            else:
                terminal.send(chance.choice(KEYS))
            terminal.read(0.003)
        terminal.process.send_signal(signal.SIGTERM)
        terminal.wait_for_exit()
        assert terminal.restored
    crash = home / "cache/crash.txt"
    assert not crash.exists(), crash.read_text()
    assert not cli("games").stderr
