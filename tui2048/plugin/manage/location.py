"""Reading the SOURCE of `plugins install`, which is never a name to look up."""

import os
import re
from pathlib import Path
from urllib.parse import quote as percent_encode
from urllib.parse import unquote

from tui2048.core.text import Problem, quote
from tui2048.plugin.manage.extras import extras

EXPECTED = "a .toml theme, a .yaml scheme, a .py file, a folder, a wheel or a git URL"

_URL = re.compile(
    r"(?P<git>git\+)?(?P<scheme>https?|ssh|git|file)://(?!-)(?P<rest>[^#]+)(?P<fragment>#.*)?", re.I
)
_SCP = re.compile(r"(?:git\+)?(?P<user>\w[\w.-]*@)?(?P<host>\w[\w.-]+):(?!//|:)(?P<path>\S+)")


def locate(source: str) -> Path | str:
    """Return the absolute path of something that exists, or a URL in the form that pip takes."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises for an unknown user)
    if source and os.path.exists(path):  # noqa: PTH110 (Path's raises for a very long name)
        return Path(os.path.normpath(path.absolute()))
    if source.isprintable() and (url := _URL.fullmatch(_from_scp(source))):
        return _from_url(url)
    expected = f"{', '.join(extras())}, {EXPECTED}"
    raise Problem(f"{quote(source)}: no such file or folder (expected {expected})")


def _from_scp(source: str) -> str:
    """Write git's `user@host:path` as a URL."""
    scp = _SCP.fullmatch(source)
    if not scp or not (scp["user"] or "." in scp["host"] or ".git" in scp["path"]):
        return source
    # The path starts at the user's home, but forges, which log everyone in as git, refuse a `~`.
    home = "" if scp["user"] == "git@" or scp["path"].startswith(("/", "~")) else "~/"
    return f"ssh://{scp['user'] or ''}{scp['host']}/{home}{scp['path'].lstrip('/')}"


def _from_url(url: re.Match[str]) -> Path | str:
    scheme, rest = url["scheme"].lower(), url["rest"]
    # pip would read what follows a space as a condition.
    plain = percent_encode(f"{scheme}://{rest}{url['fragment'] or ''}", safe="%/:@#?&=+!$,[]")
    if url["git"]:
        return f"git+{plain}"
    if scheme == "file":
        path = Path(unquote(rest.removeprefix("localhost")))
        is_repository = (path / ".git").exists() or (path / "HEAD").exists()
        if path.is_absolute() and path.exists() and not (is_repository or url["fragment"]):
            return path
    elif rest.endswith(".whl"):
        return plain
    elif rest.endswith((".toml", ".yaml", ".yml", ".py")):
        raise Problem("a single file is installed from its path, so download it first")
    return f"git+{plain}"
