"""`tui2048 tables`"""

import argparse

from tui2048.cli.common import add_json_option, print_json, print_table
from tui2048.cli.engine_options import build_table, engine_named, open_session
from tui2048.core.text import Problem, clean
from tui2048.core.variant import Variant
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.tables import Need, summary_path
from tui2048.storage.files import look_at

_VERBS = {
    "build": "build a variant's table now, so that no game has to ask",
    "remove": "delete a variant's table",
}
_WHERE_FROM = "`tui2048 plugins install ntuple` adds one, for boards up to 3x3 and 2x4."


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND")
    summary = "show each variant's tables, and what they cost (the default)"
    add_json_option(verbs.add_parser("list", help=summary, argument_default=argparse.SUPPRESS))
    for verb, summary in _VERBS.items():
        command = verbs.add_parser(verb, help=summary, description=f"{summary.capitalize()}.")
        command.add_argument("variant", metavar="VARIANT", help="a name, or a size such as 2x3")
        command.add_argument("--engine", metavar="NAME", help="default: each that has a table")


def run(arguments: argparse.Namespace) -> None:
    catalog = open_session().catalog
    if arguments.verb not in _VERBS:
        every = [need for variant in catalog.variants.values() for need in _needs(catalog, variant)]
        _list(every, as_json=arguments.json)
        return
    variant = catalog.variant_called(arguments.variant)
    needs = _needs(catalog, variant)
    if arguments.engine:
        engine = engine_named(catalog, arguments.engine)
        needs = [need for need in needs if need.engine is engine]
    if not needs:
        if arguments.engine:
            raise Problem(f"{arguments.engine} uses no table for {variant.name}")
        raise Problem(f"no engine uses a table for {variant.name}. {_WHERE_FROM}")
    for need in needs:
        if arguments.verb == "remove":
            print(clean(f"Removed {need}." if need.built else f"{need} is not built."))
            need.path.unlink(missing_ok=True)
            summary_path(need.path).unlink(missing_ok=True)
        else:
            build_table(catalog, need)
            print(clean(f"{need} is built: {need.path}"))
            if need.summary:
                print(need.summary)


def _needs(catalog: Catalog, variant: Variant) -> list[Need]:
    return [need for each in catalog.engines_for(variant) if (need := catalog.need(each, variant))]


def _list(needs: list[Need], *, as_json: bool) -> None:
    if as_json:
        print_json(list(map(_as_json, needs)))
    elif needs:
        print_table(((need.engine.name, need.variant.name, _state(need)) for need in needs), "<<<")
        for need in needs:
            if need.summary:
                print(f"\n{clean(need.variant.name)}: {need.summary}")
    else:
        print(f"No engine uses a table. {_WHERE_FROM}")


def _state(need: Need) -> str:
    if stamp := look_at(need.path):
        return f"built: {stamp[0] / 1e6:,.1f} MB in {need.path}"
    return f"not built: it takes {need.cost}"


def _as_json(need: Need) -> dict[str, object]:
    return {
        "engine": need.engine.name,
        "variant": need.variant.name,
        "built": need.built,
        "seconds": need.cost.seconds,
        "megabytes": need.cost.megabytes,
        "path": str(need.path),
        "summary": need.summary or None,
    }
