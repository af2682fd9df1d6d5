"""`tui2048 plugins`"""

import argparse
import signal
from collections.abc import Collection
from typing import Any

from tui2048.cli.common import add_json_option, print_json, warn
from tui2048.cli.plugin_words import details, provided, say
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.manage.extras import extras
from tui2048.plugin.manage.facts import facts_of
from tui2048.plugin.manage.installed import remove, switch
from tui2048.plugin.manage.location import EXPECTED
from tui2048.plugin.manage.scaffold import run_tests, scaffold
from tui2048.plugin.manage.survey import survey
from tui2048.storage.paths import Paths
from tui2048.storage.settings import load_settings

_NAME = ("NAME", "as `list` shows it, or the name of its package, file or theme")
_VERBS = {
    "install": (
        "install a plugin; its code runs with your rights",
        "SOURCE",
        f"{', '.join(extras())}, {EXPECTED}",
    ),
    "upgrade": ("install one plugin, or all, again from where it came", *_NAME),
    "remove": ("delete a plugin", *_NAME),
    "enable": ("load a disabled plugin again", *_NAME),
    "disable": ("keep a plugin, but do not load it", *_NAME),
    "new": ("write a plugin package to start from", "NAME", "the folder to make"),
    "test": ("run a plugin's unittest tests", "FOLDER", "where they are, such as ."),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND")
    summary = "show each plugin, its origin, what it provides and its error (the default)"
    add_json_option(verbs.add_parser("list", help=summary, argument_default=argparse.SUPPRESS))
    for verb, (summary, metavar, meaning) in _VERBS.items():
        command = verbs.add_parser(verb, help=summary, description=f"{summary.capitalize()}.")
        how_many = "?" if verb == "upgrade" else None
        command.add_argument("subject", nargs=how_many, metavar=metavar, help=meaning)
        if verb == "install":
            follow = "follow a folder or file as it is edited, in place of copying it"
            command.add_argument("-e", "--editable", action="store_true", help=follow)


def run(arguments: argparse.Namespace) -> None:
    # A kill or a dropped connection cleans up as Ctrl-C does.
    for number in signal.Signals:  # Windows has no SIGHUP.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    paths = Paths.find()
    settings, problems = load_settings(paths.settings)
    warn(*problems)
    _dispatch(arguments, paths, settings.disabled_plugins)


def _dispatch(arguments: argparse.Namespace, paths: Paths, disabled: Collection[str]) -> None:
    match arguments.verb:
        case "install" | "upgrade":
            from tui2048.cli import plugin_installs  # Late, as the installer is slow to import.

            plugin_installs.run(arguments, paths, disabled)
        case "remove":
            say(f"Removed {', '.join(remove(arguments.subject, paths, disabled))}.")
        case "enable" | "disable" as verb:
            names = switch(arguments.subject, paths, disabled, enabled=verb == "enable")
            say(f"{verb.capitalize()}d {', '.join(names)}.")
        case "new":
            _new(arguments.subject, paths)
        case "test":
            run_tests(arguments.subject)
        case _ if arguments.json:
            print_json([_as_json(plugin, paths) for plugin in survey(paths, disabled)])
        case _:
            _list(survey(paths, disabled), paths)


def _list(plugins: list[Plugin], paths: Paths) -> None:
    for plugin in plugins:
        source, facts = plugin.source, facts_of(plugin.source, paths)
        place = source.kind + ("" if source.kind == "bundled" else f": {source.origin}")
        say(f"{source.name} ({place})", *details(plugin))
        if facts.version and source.kind != "bundled":
            say(f"  version: {facts.version}")
        if facts.origin:
            say(f"  {'follows' if facts.origin.follow else 'from'}: {facts.origin.shown}")
    names = {plugin.source.name for plugin in plugins}
    if absent := [name for name in extras() if name not in names]:
        say(f"`tui2048 plugins install NAME` adds an extra: {', '.join(absent)}.")


def _new(folder: str, paths: Paths) -> None:
    name = scaffold(folder, paths)
    say(
        f"Wrote the plugin {name} in {folder}/. To test it, install it and play it:",
        f"  cd {folder}",
        "  tui2048 plugins test .",
        "  tui2048 plugins install .",
        f"  tui2048 --variant {name}-sprint",
    )


def _as_json(plugin: Plugin, paths: Paths) -> dict[str, Any]:
    facts = facts_of(plugin.source, paths)
    return {
        "name": plugin.source.name,
        "kind": plugin.source.kind,
        "origin": plugin.source.origin,
        "version": facts.version or None,
        "source": facts.origin and facts.origin.shown,
        "enabled": plugin.enabled,
        "provides": provided(plugin),
        "error": "; ".join(plugin.errors) or None,
    }
