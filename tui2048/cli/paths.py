"""`tui2048 paths`"""

import argparse

from tui2048.cli.common import add_json_option, print_json, print_table
from tui2048.storage.paths import Paths


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    paths = Paths.find()
    names = ("games", "themes", "plugins", "settings", "keys", "cache")
    found = {name: str(getattr(paths, name)) for name in names}
    if arguments.json:
        print_json(found)
    else:
        print_table(found.items(), "<<")
