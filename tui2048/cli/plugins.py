"""`tui2048 plugins`"""

import argparse
import shlex
import signal
from collections.abc import Collection
from typing import Any

from tui2048.cli.common import add_json_option, print_json, warn
from tui2048.core.text import Problem, clean
from tui2048.play.actions import CONTROLS
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.loaded import KINDS
from tui2048.plugin.manage.install import install
from tui2048.plugin.manage.installed import remove, switch
from tui2048.plugin.manage.location import EXPECTED
from tui2048.plugin.manage.scaffold import run_tests, scaffold
from tui2048.plugin.manage.survey import survey
from tui2048.storage.paths import Paths
from tui2048.storage.settings import load_settings

_NAME = ("NAME", "as `list` shows it, or the name of its package, file or theme")
_VERBS = {
    "install": ("install or upgrade a plugin; its code runs with your rights", "SOURCE", EXPECTED),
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
        command.add_argument("subject", metavar=metavar, help=meaning)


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
        case "install":
            _install(arguments.subject, paths, disabled)
        case "remove":
            _say(f"Removed {', '.join(remove(arguments.subject, paths, disabled))}.")
        case "enable" | "disable" as verb:
            names = switch(arguments.subject, paths, disabled, enabled=verb == "enable")
            _say(f"{verb.capitalize()}d {', '.join(names)}.")
        case "new":
            _new(arguments.subject, paths)
        case "test":
            run_tests(arguments.subject)
        case _ if arguments.json:
            print_json([_as_json(plugin) for plugin in survey(paths, disabled, CONTROLS)])
        case _:
            for plugin in survey(paths, disabled, CONTROLS):
                source = plugin.source
                origin = source.kind + ("" if source.kind == "bundled" else f": {source.origin}")
                _say(f"{source.name} ({origin})", *_details(plugin))


def _install(source: str, paths: Paths, disabled: Collection[str]) -> None:
    try:
        plugins = install(source, paths, disabled, CONTROLS, _say)
    except Problem as problem:
        raise Problem(f"not installed: {problem}") from None
    for plugin in plugins:
        name = plugin.source.name
        _say(f"Installed {name}.", *_details(plugin))
        if name in disabled:
            _say(f"It is still disabled: `tui2048 plugins enable {shlex.quote(name)}` turns it on.")


def _new(folder: str, paths: Paths) -> None:
    name = scaffold(folder, paths)
    _say(
        f"Wrote the plugin {name} in {folder}/. To test it, install it and play it:",
        f"  cd {folder}",
        "  tui2048 plugins test .",
        "  tui2048 plugins install .",
        f"  tui2048 --variant {name}-sprint",
    )


def _provided(plugin: Plugin) -> dict[str, list[str]]:
    return {f"{kind}s": [name for of, name in plugin.provides if of == kind] for kind in KINDS}


def _details(plugin: Plugin) -> list[str]:
    lines = [f"  {kind}: {', '.join(names)}" for kind, names in _provided(plugin).items() if names]
    lines += [f"  error: {error}" for error in plugin.errors]
    lines += [f"  warning: {warning}" for warning in plugin.warnings]
    return lines if plugin.enabled else ["  disabled"]


def _as_json(plugin: Plugin) -> dict[str, Any]:
    return {
        "name": plugin.source.name,
        "kind": plugin.source.kind,
        "origin": plugin.source.origin,
        "enabled": plugin.enabled,
        "provides": _provided(plugin),
        "error": "; ".join(plugin.errors) or None,
    }


def _say(*lines: str) -> None:
    print(*map(clean, lines), sep="\n", flush=True)
