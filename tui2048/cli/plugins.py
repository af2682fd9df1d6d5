"""`tui2048 plugins`"""

import argparse
import shlex
import signal
from collections.abc import Collection
from typing import Any

from tui2048.cli.common import add_json_option, print_json, warn
from tui2048.core.text import Problem, clean
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.loaded import KINDS
from tui2048.plugin.manage.extras import extras
from tui2048.plugin.manage.facts import facts_of
from tui2048.plugin.manage.install import Installer
from tui2048.plugin.manage.installed import remove, switch
from tui2048.plugin.manage.location import EXPECTED
from tui2048.plugin.manage.names import named, one_path
from tui2048.plugin.manage.scaffold import run_tests, scaffold
from tui2048.plugin.manage.survey import survey
from tui2048.plugin.manage.upgrade import Unrecorded, upgrade
from tui2048.plugin.sources import Source, find_sources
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
    installer = Installer(paths, disabled, _say)
    match arguments.verb:
        case "install":
            _install(arguments.subject, installer, follow=arguments.editable)
        case "upgrade":
            _upgrade(arguments.subject, installer)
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
            print_json([_as_json(plugin, paths) for plugin in survey(paths, disabled)])
        case _:
            _list(survey(paths, disabled), paths)


def _list(plugins: list[Plugin], paths: Paths) -> None:
    for plugin in plugins:
        source, facts = plugin.source, facts_of(plugin.source, paths)
        place = source.kind + ("" if source.kind == "bundled" else f": {source.origin}")
        _say(f"{source.name} ({place})", *_details(plugin))
        if facts.version and source.kind != "bundled":
            _say(f"  version: {facts.version}")
        if facts.origin:
            _say(f"  {'follows' if facts.origin.follow else 'from'}: {facts.origin.shown}")
    names = {plugin.source.name for plugin in plugins}
    if absent := [name for name in extras() if name not in names]:
        _say(f"`tui2048 plugins install NAME` adds an extra: {', '.join(absent)}.")


def _install(source: str, installer: Installer, *, follow: bool) -> None:
    try:
        plugins = installer.install(source, follow=follow)
    except Problem as problem:
        raise Problem(f"not installed: {problem}") from None
    _tell_of("Installed", plugins, installer)


def _upgrade(typed: str | None, installer: Installer) -> None:
    sources = find_sources(installer.paths)
    if typed is not None:
        path = one_path(meant := named(sources, typed))
        _upgrade_one(next(source for source in meant if source.path == path), installer)
        return
    ours = {source.path: source for source in sources if source.path}
    if not ours:
        _say("No plugin is installed.")
    failed = []
    for source in ours.values():
        try:
            _upgrade_one(source, installer)
        except Unrecorded as unrecorded:
            _say(str(unrecorded))
        except Problem as problem:
            warn(problem)
            failed.append(source.name)
    if failed:
        raise Problem(f"not upgraded: {', '.join(failed)}")


def _upgrade_one(source: Source, installer: Installer) -> None:
    try:
        plugins = upgrade(source, installer)
    except Problem as problem:
        raise type(problem)(f"{source.name} is not upgraded: {problem}") from None
    _tell_of("Upgraded", plugins, installer)


def _tell_of(done: str, plugins: list[Plugin], installer: Installer) -> None:
    for plugin in plugins:
        name = plugin.source.name
        _say(f"{done} {name}.", *_details(plugin))
        if name in installer.disabled:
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
    return (lines or ["  provides nothing"]) if plugin.enabled else ["  disabled"]


def _as_json(plugin: Plugin, paths: Paths) -> dict[str, Any]:
    facts = facts_of(plugin.source, paths)
    return {
        "name": plugin.source.name,
        "kind": plugin.source.kind,
        "origin": plugin.source.origin,
        "version": facts.version or None,
        "source": facts.origin and facts.origin.shown,
        "enabled": plugin.enabled,
        "provides": _provided(plugin),
        "error": "; ".join(plugin.errors) or None,
    }


def _say(*lines: str) -> None:
    print(*map(clean, lines), sep="\n", flush=True)
