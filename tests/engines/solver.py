"""An engine with a table, whose build a test can hold up, and whose values are exact."""

PLUGIN = """
import os, time
from pathlib import Path
from tui2048 import *

HOME = Path(os.environ["TUI2048_HOME"])
POINTS = {"up": 1000, "left": 998, "down": 960, "right": 200}
ODDS = {"up": 0.5, "left": 0.7, "down": 0.5, "right": 0}
loaded = []

def write(file):
    file.write(b"half")
    file.flush()
    yield 0.5
    if (HOME / "beacon").exists():
        os.write(os.open(HOME / "beacon", os.O_WRONLY), b"!")
    while (HOME / "hold").exists():
        time.sleep(0.01)
        yield 0.5
    if (HOME / "full").exists():
        raise OSError(28, "No space left on device")
    file.write(b" and half")
    return "All is \\x1b[1msolved."

def read(path):
    if (content := path.read_bytes()) != b"half and half":
        path.unlink()
        raise ValueError("damaged")
    loaded.append(content)

def evaluate(board, budget):
    assert loaded == [b"half and half"]
    return Exact({way: POINTS[way] for way in board.legal_moves})

@hookimpl
def tui2048_hint_engines():
    return [HintEngine(
        "solver", evaluate, strength=9999,
        chances=lambda board, budget: Chances(512, {way: ODDS[way] for way in board.legal_moves}),
        table=lambda variant: Table(NAME, SECONDS, MEGABYTES, write, read),
    )]
"""


def install(home, seconds=180, megabytes=20, name="all"):
    (home / "plugins").mkdir(exist_ok=True)
    terms = f"NAME, SECONDS, MEGABYTES = {name!r}, {seconds}, {megabytes}\n"
    (home / "plugins/solver.py").write_text(PLUGIN + terms)


def files(home):
    return sorted(path.name for path in home.glob("cache/tables/*/*"))
