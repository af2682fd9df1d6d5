"""Reading the TOML files that people edit, within limits that keep it quick whatever they hold."""

import re
import tomllib
from pathlib import Path
from typing import Any

from tui2048.core.text import Problem
from tui2048.storage.files import read_limited

MAX_BYTES = 256 << 10
MAX_VALUES = 5000
MAX_DEPTH = 16
MAX_PROBLEMS = 20

_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#.*"
)
_LONG_KEY = rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_DEPTH}}}"

_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_TOO_LONG = "a whole number is longer than the limit of 64 bits"
_TOO_MANY = f"more than the limit of {MAX_VALUES:,} values"


def read_toml(path: Path) -> dict[str, Any]:
    """Its top-level keys come back in lower case."""
    try:
        text = read_limited(path, MAX_BYTES).decode("utf-8-sig")
        _check_dotted_keys(text)
        table = tomllib.loads(text)
    except Problem:
        raise
    except UnicodeDecodeError:
        raise Problem("not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise Problem(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"not valid TOML: {error}") from None
    except ValueError:  # Python refuses to read thousands of decimal digits.
        raise Problem(_TOO_LONG) from None
    _check_values(table)
    return {key.lower(): value for key, value in table.items()}


def first_few(problems: list[str], path: Path) -> list[str]:
    """A file that is wrong on every line must not bury the game in notices."""
    more = len(problems) - MAX_PROBLEMS
    return problems if more <= 1 else [*problems[:MAX_PROBLEMS], f"{path}: {more:,} more mistakes"]


def _check_dotted_keys(text: str) -> None:
    """Before parsing, because the parser's memory grows with the square of a key's parts."""
    if text.count(".") >= MAX_DEPTH:
        bare = re.sub(_STRING_OR_COMMENT, "s", text)
        if re.search(_LONG_KEY, bare):
            raise Problem(_TOO_DEEP)
        if bare.count(".") > MAX_VALUES:
            raise Problem(_TOO_MANY)


def _check_values(table: dict[str, Any]) -> None:
    """Python cannot even print a number that is too long, or a value that is too deep."""
    level: list[object] = list(table.values())
    count = 0
    for _ in range(MAX_DEPTH):
        if (count := count + len(level)) > MAX_VALUES:
            raise Problem(_TOO_MANY)
        inner: list[object] = []
        for value in level:
            if isinstance(value, dict | list):
                inner += value.values() if isinstance(value, dict) else value
            elif isinstance(value, int) and value.bit_length() > 64:
                raise Problem(_TOO_LONG)
        level = inner
    if level:
        raise Problem(_TOO_DEEP)
