"""What a server allows. docs/serving.md describes each limit."""

from pathlib import Path
from typing import NamedTuple

from tui2048.core.text import Problem, look_up, quote
from tui2048.storage.files import naming
from tui2048.storage.toml_files import read_toml

_HIGHEST = 10**9


class Limits(NamedTuple):
    players: int = 200
    players_kept: int = 10_000
    per_address: int = 32
    from_loopback: int = 1000
    """Tunnels and proxies bring everyone from this one address."""
    login_seconds: int = 120
    idle_seconds: int = 3600
    columns: int = 500
    rows: int = 200
    stored_mib: int = 64
    memory_mib: int = 512
    engines: int = 16


def read_limits(path: Path) -> Limits:
    """Raise `Problem` on any mistake, as a server should not start on limits that nobody meant."""
    known, chosen = {name: name for name in Limits._fields}, {}
    with naming(path):
        for key, value in (read_toml(path) if path.exists() else {}).items():
            name = look_up(known, key.replace("-", "_"), "limit")
            if type(value) is not int or not 0 < value <= _HIGHEST:
                raise Problem(f"{name}: expected 1 to {_HIGHEST:,}, got {quote(value)}")
            chosen[name] = value
    return Limits(**chosen)
