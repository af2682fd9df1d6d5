import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("TUI2048_EXAMPLES", "60")),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

COMMAND = str(Path(sys.executable).with_name("tui2048"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty TUI2048_HOME, and a 256-colour UTF-8 terminal whatever the real one is."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("TUI2048_HOME", str(home))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("COLORTERM", "NO_COLOR", "COLUMNS", "LINES", "TEXTUAL_DRIVER"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def cli():
    """Run the installed command, and insist on its exit status unless `status` is None."""

    def run(*arguments, input="", status=0, **options):
        done = subprocess.run(
            [COMMAND, *map(str, arguments)],
            input=input,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    return run
