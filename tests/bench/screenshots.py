"""Retake the pictures in docs/, at 256 colours: `python -m tests.bench.screenshots`.

picture.py says what that needs.
"""

import os
import random
import tempfile
from pathlib import Path

from PIL import Image

from tests.bench.picture import picture
from tests.serving import Server, enrol
from tests.support import KEYS, circling, lines, played, store
from tests.terminal import COMMAND, Terminal
from tui2048 import Budget, Move
from tui2048.core.rules import decide
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.sources import find_sources
from tui2048.storage.paths import Paths

DOCS = Path(__file__).parents[2] / "docs"
_MARGIN = 16


def a_good_game(moves):
    """The log of a game that the bundled engine plays, with a slip now and then."""
    engine = Catalog(find_sources(Paths.find())).engines["expectimax"]
    timeline, keys, chance = played("")[0], "", random.Random(2)
    engine.prepare(timeline.state.started.variant)
    while len(keys) < moves and not timeline.state.over:
        values = engine.evaluate(timeline.state.position.board, Budget(3))
        best = max(values, key=values.get)
        direction = chance.choice(list(values)) if chance.random() < 0.02 else best
        timeline.apply(decide(timeline.state, Move(direction), 0))
        keys += next(key for key in KEYS if KEYS[key] == direction)
    return played(keys)[1]


def take(size, keys, sign, *options):
    env = {"TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8"}
    with Terminal([COMMAND, *options], size, env) as terminal:
        terminal.wait("Quit")
        terminal.send(keys)
        terminal.wait(sign)
        terminal.wait_for_frame()
        return picture(terminal.screen)


def save(name, *pictures):
    width = sum(each.width + _MARGIN for each in pictures) - _MARGIN
    sheet = Image.new("RGBA", (width, max(each.height for each in pictures)))
    x = 0
    for each in pictures:
        sheet.paste(each, (x, (sheet.height - each.height) // 2))
        x += each.width + _MARGIN
    sheet.save(DOCS / f"{name}.png", optimize=True)


def take_served(scratch):
    """A leaderboard of games that keep to a corner, each for as long as that lasts."""
    chance = random.Random(1)
    with Server(scratch) as server:
        for number in range(1, 10):
            home, seeds = enrol(server.folder, f"Player {number}")
            keys = chance.choices("asdw", [100, 100, 100 / number, 1], k=3000)
            store(home, played(keys, seeds.fresh())[1])
        server.run("viewer", input="name Viewer\n" + lines(circling(150)))
        with server.terminal("viewer") as viewer, server.terminal("new", size=(40, 20)) as new:
            viewer.send("o")
            for terminal, sign in ((viewer, "You are number"), (new, "Later")):
                terminal.wait(sign)
                while terminal.read(0.3):
                    pass
            return picture(viewer.screen), picture(new.screen)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TUI2048_HOME"] = home
        Path(home, "told-of-assists").touch()
        store(Path(home), a_good_game(905))
        phone = take((40, 20), "", "Quit", "--theme", "dark")
        save("game", take((80, 24), "", "Quit"), phone)
        save("review", take((80, 24), "z", ", not "))
        save("large", take((150, 50), "i", " 1 "))
        os.environ |= {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        save("leaderboard", *take_served(home))


if __name__ == "__main__":
    main()
