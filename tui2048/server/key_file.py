"""The authorized_keys file that says who may play."""

from pathlib import Path

from asyncssh import SSHAuthorizedKeys, SSHKey

from tui2048.core.text import Problem
from tui2048.server.log import report
from tui2048.storage.files import Stamp, look_at, naming, read_limited

_LARGEST = 16 << 20


class KeyFile:
    """It is read again when it changes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp: Stamp | None = look_at(path)
        self._keys = self._read()

    def admits(self, key: SSHKey, address: str) -> bool:
        if (stamp := look_at(self._path)) != self._stamp:
            self._stamp, self._keys = stamp, []
            try:
                self._keys = self._read()
            except Problem as problem:
                report(f"{problem}; nobody is let in until that is mended")
        return any(each.validate(key, address, address) is not None for each in self._keys)

    def _read(self) -> list[SSHAuthorizedKeys]:
        """Line by line, as asyncssh skips a bad key silently, and gives up at a bad option."""
        keys, skipped = [], []
        with naming(self._path):
            text = read_limited(self._path, _LARGEST).decode(errors="replace")
            if "\0" in text:
                raise Problem("not UTF-8 text; save it as UTF-8")
            # Files that were joined may each have brought a byte order mark.
            for number, line in enumerate(text.replace("\ufeff", "").splitlines(), 1):
                if line.strip() and not line.lstrip().startswith("#"):
                    try:
                        keys.append(SSHAuthorizedKeys(line))
                    except ValueError:
                        skipped.append(number)
            if not keys:
                raise Problem("expected public keys, one to a line, as in authorized_keys")
        for number in skipped:
            report(f"{self._path}: line {number} is skipped, as its key or an option is not valid")
        return keys
