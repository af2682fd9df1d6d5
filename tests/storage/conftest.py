import pytest

from tui2048.storage import spare, sync


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """The place for logs that cannot be saved, so that none is left on this machine."""
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "elsewhere"))
    monkeypatch.setattr(spare, "_PLACES", ())
    return tmp_path / "elsewhere"


@pytest.fixture(autouse=True)
def no_timer_outlives_its_test(monkeypatch):
    """Many tests leave a session open, as a kill would."""
    run, over = sync.Syncer.run, False
    monkeypatch.setattr(sync.Syncer, "run", lambda syncer: over or run(syncer))
    yield
    over = True
