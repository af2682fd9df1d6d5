import os
import shutil
from contextlib import ExitStack

import pytest

from tests.serving import Server, eventually


@pytest.fixture(scope="session")
def ssh():
    if shutil.which("ssh") is None:
        pytest.skip("OpenSSH's ssh is not installed")


@pytest.fixture
def serve(ssh, tmp_path):
    """Start a server with these options and limits. Another start finds the same folder."""
    with ExitStack() as servers:
        yield lambda *options, **limits: servers.enter_context(Server(tmp_path, *options, **limits))


@pytest.fixture(scope="package")
def usual_server(ssh, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("serving")
    with Server(scratch, env=os.environ | {"TUI2048_HOME": str(scratch / "home")}) as server:
        yield server


@pytest.fixture
def server(usual_server):
    """One with no options, plugins or players. Tests share it, as a start takes a second."""
    eventually(lambda: not usual_server.forker.children())
    for home in usual_server.folder.glob("players/*"):
        shutil.rmtree(home)
    return usual_server
