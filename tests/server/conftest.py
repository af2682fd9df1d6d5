import shutil
from contextlib import ExitStack

import pytest

from tests.serving import Server


@pytest.fixture
def serve(tmp_path):
    """Start a server with these options and limits. Another start finds the same folder."""
    if shutil.which("ssh") is None:
        pytest.skip("OpenSSH's ssh is not installed")
    with ExitStack() as servers:
        yield lambda *options, **limits: servers.enter_context(Server(tmp_path, *options, **limits))


@pytest.fixture
def server(serve):
    return serve()
