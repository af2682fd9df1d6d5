"""The plugins that have no code: a theme file, or a pack of them."""

from pathlib import Path

from tui2048.core.text import Problem
from tui2048.plugin.guard import guarded, noting
from tui2048.plugin.loaded import MAX_ITEMS, Declared
from tui2048.plugin.sources import PACK
from tui2048.theme.index import ThemeIndex


def declared_by_file(file: Path, index: ThemeIndex) -> Declared:
    with guarded():
        return Declared([("theme", index.heading(file) or index.read(file), "")], [], [])


def declared_by_pack(pack: Path, index: ThemeIndex) -> Declared:
    """A theme that is wrong costs only itself."""
    # Late, to keep a start without packs quick.
    from tui2048.plugin.packs import files_in, is_theme

    with guarded():
        if not (folder := pack / PACK).exists():
            raise Problem(f"its folder {folder.resolve()} is gone")
        files = list(files_in(folder, (".toml",)))
    declared = items, errors, _ = Declared([], [], [])
    for file in files:
        with noting(errors):
            if (heading := index.heading(file)) or is_theme(file):
                items.append(("theme", heading or index.read(file), ""))
        if len(items) + len(errors) > MAX_ITEMS:
            raise Problem(f"more than the limit of {MAX_ITEMS:,} themes in a pack")
    return declared
