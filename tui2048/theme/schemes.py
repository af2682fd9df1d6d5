"""Reading the base16 and base24 colour schemes that people publish for their editors."""

import re
from pathlib import Path

import tomli_w
import yaml

from tui2048.core.text import Problem, check_name, clean, quote
from tui2048.storage.files import naming, read_limited
from tui2048.theme.colour import Colour
from tui2048.theme.designer import design
from tui2048.theme.mistakes import Mistakes

MAX_BYTES = 32 << 10
MAX_DEPTH = 16

_BASE16 = [f"base{number:02X}" for number in range(16)]
_BASE24 = [f"base{number:02X}" for number in range(24)]
_UNQUOTED_COLOUR = rb"(?im)^([ \t]*base\w\w:[ \t]+)(#[0-9a-f]{6})\b"


def scheme_to_theme_toml(path: Path) -> str:
    """The text of a theme file in a scheme's colours. The theme is named after the file."""
    with naming(path):
        check_name(path.stem, "theme")
        scheme = _lower_keys(_read_yaml(path))
        roles, tiles = design(_colours(_lower_keys(scheme.get("palette")) or scheme))
    titles = (scheme.get(key) for key in ("name", "scheme"))
    title = next((title for title in titles if isinstance(title, str) and title), path.stem)
    if isinstance(author := scheme.get("author"), str) and author:
        title += f", by {author}"
    text = tomli_w.dumps({"name": path.stem, "description": clean(title, 200)})
    # Written here because tomli_w would spread each pair over four lines.
    for heading, shades in (("colors", roles), ("tiles", tiles)):
        text += f"\n[{heading}]\n"
        text += "".join(
            f'{key} = ["{colour}", {index}]\n' for key, (colour, index) in shades.items()
        )
    return text


def _read_yaml(path: Path) -> object:
    # To YAML, a colour such as #1e2030 with no quotes is a comment.
    content = re.sub(_UNQUOTED_COLOUR, rb'\1"\2"', read_limited(path, MAX_BYTES))
    try:
        depth = 0
        for event in yaml.parse(content, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise Problem(f"nested deeper than the limit of {MAX_DEPTH} levels")
        # This loader builds only text, lists and tables, so 000000 and 1e2030 stay as written.
        return yaml.load(content, yaml.BaseLoader)
    except Problem:
        raise
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Problem(clean(f"not valid YAML{line}: {error.problem}", 200)) from None
    except yaml.YAMLError:
        raise Problem("not UTF-8 text; save it as UTF-8") from None
    except (ValueError, OverflowError):
        raise Problem("not valid YAML: a number or an escape is out of range") from None


def _lower_keys(table: object) -> dict[str, object]:
    return {key.lower(): value for key, value in table.items()} if isinstance(table, dict) else {}


def _colours(palette: dict[str, object]) -> dict[str, Colour]:
    given = {key: palette[key.lower()] for key in _BASE24 if key.lower() in palette}
    if not given:
        raise Problem("not a base16 or base24 scheme: it has no colours base00 to base0F")
    colours, mistakes = {}, Mistakes()
    for key, value in given.items():
        # Aliases can make a short list print as gigabytes, so only text is quoted.
        if not isinstance(value, str):
            mistakes.add(f"{key}: expected six hex digits, got a list or a table")
        elif match := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6})", value.strip().lower()):
            colours[key] = f"#{match[1]}"
        else:
            mistakes.add(f"{key}: expected six hex digits, got {quote(value)}")
    if missing := [key for key in _BASE16 if key not in given]:
        mistakes.add(f"it lacks {', '.join(missing)}")
    mistakes.report()
    return colours
