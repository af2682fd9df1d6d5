"""Players' names: plain text, short, and not to be mistaken for one another."""

import re
from contextlib import suppress
from pathlib import Path
from unicodedata import category, combining, normalize

from rich.cells import cell_len

from tui2048.core.text import Problem
from tui2048.play.club import NAME_CELLS
from tui2048.server.folder import Folder
from tui2048.storage.files import lock, naming, read_limited, replace_file

NAME_FILE = "name"
GUEST = "guest"

_MOST_MARKS = 3
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
"""Python calls these printable, but they show nothing."""
_LOOK_ALIKES = str.maketrans(
    "01iı" + "авеһнікјмопрԛѕстухԁԝ" + "αβεζηικμνορτυχ",
    "olll" + "abehhlkjmonpqsctyxdw" + "abezhlkmnoptyx",
)
"""Digits, and Cyrillic and Greek letters that look Latin in one case or the other."""
_STAND_IN = re.compile("player[ol2-9a-f]{10}")


def tidy(written: str) -> str:
    """The name as it is kept and shown, or raise `Problem`."""
    name = " ".join(_INVISIBLE.sub("", normalize("NFKC", written)).split())
    marks = "".join("m" if category(c)[0] == "M" or not cell_len(c) else " " for c in name)
    if not name.isprintable() or marks.startswith("m") or "m" * (_MOST_MARKS + 1) in marks:
        raise Problem("A name can hold only characters that show as they are.")
    if not any(map(str.isalnum, name)):
        raise Problem("A name needs a letter or a digit.")
    if cell_len(name) > NAME_CELLS:
        raise Problem(f"A name can be {NAME_CELLS} characters wide at most.")
    return name


def skeleton(name: str) -> str:
    """The same for names that differ only in case, accents, spacing, punctuation or alphabet."""
    letters = normalize("NFKD", name.casefold()).casefold()
    kept = (c for c in letters if category(c)[0] in "LNM" and not combining(c))
    return "".join(kept).translate(_LOOK_ALIKES)


def stand_in(home: Path) -> str:
    """What a player is called until they choose. Nobody can choose a name like it."""
    return f"player-{home.name[:10]}"


def name_of(home: Path) -> str:
    """The operator may have edited the file."""
    with suppress(OSError, Problem):
        return tidy(read_limited(home / NAME_FILE, 1 << 10).decode("utf-8-sig", "replace"))
    return stand_in(home)


def claim(folder: Folder, player: str, wanted: str) -> str:
    """Give the player this name, and return it as it is kept."""
    name = tidy(wanted)
    shape = skeleton(name)
    if shape == GUEST or _STAND_IN.fullmatch(shape):
        raise Problem("That name is kept for those who have none.")
    with naming(folder.players), (folder.root / "names.lock").open("ab") as file:
        lock(file, 2)
        others = (folder.players / id for id in folder.player_ids() if id != player)
        if not (taken := any(skeleton(name_of(home)) == shape for home in others)):
            replace_file(folder.players / player / NAME_FILE, f"{name}\n".encode(), durable=True)
    if taken:
        raise Problem("Someone has that name, or one too like it.")
    return name
