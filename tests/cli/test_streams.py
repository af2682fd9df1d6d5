"""Standard streams that are closed, full or gone, and disks that fail."""

import os
import subprocess
import sys

import pytest

from tests.conftest import COMMAND
from tests.support import played, store

LOG = played("asd")[1]


def shell(line):
    return subprocess.run(line.format(COMMAND), shell=True, capture_output=True)


@pytest.mark.parametrize("closed", ["2>&-", "2>&- <&-", "2>/dev/null"])
def test_a_warning_never_lands_in_an_export(home, closed):
    store(home, LOG + b'{"cut')
    done = shell(f"{{}} export game {closed}")
    assert (done.returncode, done.stdout) == (0, LOG)


def test_an_engine_answers_with_the_other_streams_closed():
    assert b"(expectimax)" in shell("{} hint '2 2/0 0' <&- 2>&-").stdout


def test_a_disk_that_fails_is_named():
    code = """
import errno, os
from tui2048.cli import main, paths

def fail(_):
    print("So far.")
    raise OSError(errno.EIO, os.strerror(errno.EIO), "/disk/file")

paths.run = fail
raise SystemExit(main(["paths"]))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "So far.\n")
    assert done.stderr == "tui2048: /disk/file: input/output error\n"


def test_input_that_cannot_be_read_is_not_taken_for_its_end():
    done = shell("{} --plain 0>/dev/null")
    assert (done.returncode, done.stderr) == (1, b"tui2048: standard input: bad file descriptor\n")


def test_a_lost_terminal_ends_it_as_a_hang_up_would():
    master, slave = os.openpty()
    os.close(master)
    assert subprocess.run([COMMAND, "paths"], stdout=slave, stderr=slave).returncode == 129
    os.close(slave)


def test_a_closed_pipe_ends_it_without_a_word():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND, "paths"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
