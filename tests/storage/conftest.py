import pytest

from tui2048.storage import spare


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """The place for logs that cannot be saved, so that none is left on this machine."""
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "elsewhere"))
    monkeypatch.setattr(spare, "_PLACES", ())
    return tmp_path / "elsewhere"
