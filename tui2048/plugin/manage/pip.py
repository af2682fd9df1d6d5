"""Running pip with the player's settings for finding packages, and with none of the others.

The others are meant for the player's own environments: `prefix`, `target`, `root`, `user`,
`dry-run`, `no-deps`, `python` and more would each put a plugin elsewhere, or nowhere.
"""

import os
import re
import sys
from ast import literal_eval
from collections.abc import Mapping, Sequence
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.plugin.manage.programs import run
from tui2048.plugin.manage.progress import RELAYED, Say
from tui2048.plugin.sources import trusted_environment

_HONOURED = {
    *("index-url", "pypi-url", "extra-index-url", "no-index", "find-links", "refresh-package"),
    *("proxy", "no-proxy-env", "trusted-host", "cert", "client-cert", "keyring-provider"),
    *("timeout", "default-timeout", "retries", "resume-retries", "use-feature", "use-deprecated"),
    *("cache-dir", "no-cache-dir", "log", "log-file", "local-log", "config-settings"),
    *("constraint", "build-constraint", "no-binary", "only-binary", "uploaded-prior-to"),
    *("pre", "all-releases", "only-final"),
}
_SECTIONS = ("global", "install", ":env:")
"""A later one overrides an earlier."""

_INSTALL = (
    *("install", "--prefer-binary", "--no-input", "--no-color", "--no-warn-conflicts"),
    *("--progress-bar=off", "--disable-pip-version-check", "--root-user-action=ignore"),
)


class Pip:
    def __init__(self, scratch: Path, say: Say) -> None:
        """What pip leaves behind when it is killed goes with `scratch`."""
        self._scratch, self._say = scratch, say
        settings = self._read_settings()
        self._settings = {name: settings[name] for name in settings if name in _HONOURED}
        # It is this value, oddly, that turns isolation off.
        isolation = settings.get("no-build-isolation", "").lower()
        self._isolated = isolation not in ("0", "n", "no", "f", "false", "off")
        if "require-hashes" in settings:
            say("Note: pip's require-hashes is not applied, since a plugin comes with no hashes.")

    def install(self, arguments: Sequence[str], build_constraint: Path) -> None:
        settings = self._settings | {"config-file": os.devnull}
        if not self._isolated:  # Then builds fetch nothing, and take no constraint.
            try:
                return self._run(
                    [*_INSTALL, "--no-build-isolation", *arguments], settings, self._show
                )
            except Problem:
                self._say("Trying again with build isolation, which fetches the build tools.")
        isolated = [*_INSTALL, f"--build-constraint={build_constraint}", *arguments]
        return self._run(isolated, settings, self._show)

    def _show(self, line: str) -> None:
        self._say(RELAYED + line)

    def _read_settings(self) -> dict[str, str]:
        """What is in force for `pip install`, from pip's files and variables."""
        lines: list[str] = []
        # In pip's files, these would also change what `pip config` lists.
        own = dict.fromkeys(("quiet", "verbose", "user", "global", "site"), "0")
        own["config-file"] = os.environ.get("PIP_CONFIG_FILE", "")
        self._run(["config", "list"], own, lines.append)
        found = [
            (match[1], match[2], literal_eval(match[3]))
            for line in lines
            if (match := re.fullmatch(r"""(global|install)\.([^=]+)=(['"].*['"])""", line))
        ]
        found += [
            (":env:", name.removeprefix("PIP_").lower().replace("_", "-"), value)
            for name, value in os.environ.items()
            if name.startswith("PIP_")
        ]
        found.sort(key=lambda setting: _SECTIONS.index(setting[0]))
        return {name: value for _, name, value in found if value}

    def _run(self, arguments: Sequence[str], settings: Mapping[str, str], show: Say) -> None:
        """Of pip's variables, it sees only `settings`."""
        inherited = trusted_environment()
        environment = {name: inherited[name] for name in inherited if not name.startswith("PIP_")}
        environment["TMPDIR"] = str(self._scratch)
        for name, value in settings.items():
            environment[f"PIP_{name.upper().replace('-', '_')}"] = value
        # In the scratch folder, because pip takes a requirement such as `notes.zip` for a file.
        command = [sys.executable, "-P", "-m", "pip", *arguments]
        run("pip", command, environment, self._scratch, show)
