"""Messages between the game and a plugin's process: each a pickle, after its length."""

import io
import pickle
from typing import Any

from tui2048.core.board import Direction
from tui2048.core.text import Problem

HEADER_BYTES = 8
MAX_REPLY_BYTES = 16 << 20


def encode(message: object) -> bytes:
    _Pickler(buffer := io.BytesIO()).dump(message)
    return buffer.tell().to_bytes(HEADER_BYTES) + buffer.getvalue()


def decode_reply(body: bytes) -> Any:
    try:
        return _OwnClassesOnly(io.BytesIO(body)).load()
    except Exception:  # A damaged pickle can raise almost anything.
        raise Problem("its answer cannot be read") from None


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """A plugin's own kind of string, such as an enum's, travels as plain text."""
        if isinstance(value, str) and not isinstance(value, Direction):
            return str, (str.__str__(value),)
        return NotImplemented


class _OwnClassesOnly(pickle.Unpickler):
    """An object of a plugin's class would import the plugin into the game."""

    def find_class(self, module: str, name: str) -> Any:
        # Some versions of Python pickle an enum's member as a call of `getattr`.
        if module.startswith("tui2048.") or (module == "builtins" and name in ("str", "getattr")):
            return super().find_class(module, name)
        raise pickle.UnpicklingError(f"{module}.{name}")
