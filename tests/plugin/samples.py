"""Small plugins, wheels and projects to install."""

import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

HANG = "import threading\nthreading.Event().wait()\n"
DIE = "import os\nos._exit(3)\n"

TOOLS = """
import atexit, ctypes, os, sys, threading, time

def block(*_):
    ctypes.PyDLL(None).system(b"sleep 999")  # It holds the GIL, and no signal interrupts it.

def swallow(*_):
    while True:
        try:
            time.sleep(999)
        except BaseException:
            pass

def segfault(*_):
    ctypes.string_at(0)

class Hostile(Exception):
    __str__ = __repr__ = __eq__ = block

"""

_BACKEND = """
import os, shutil

def build_wheel(directory, *args, **kwargs):
    [wheel] = [name for name in os.listdir() if name.endswith(".whl")]
    shutil.copy(wheel, directory)
    return wheel
"""


def hook(name, body):
    """The code of a plugin with one hook."""
    return f"from tui2048 import *\n\n@hookimpl\ndef tui2048_{name}():\n    {body}\n"


def variant(name):
    return hook("variants", f"return [Variant({name!r})]")


def write(path, text=""):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def tree(folder):
    """Everything in a folder, to compare before and after."""
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def wheel(name, code, *, folder=".", version="1", requires=(), plugin="sea", module=None):
    stem = name.replace("-", "_")
    module, info = module or stem, f"{stem}-{version}.dist-info"
    needs = "".join(f"Requires-Dist: {need}\n" for need in requires)
    files = {
        f"{module}.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": f"[tui2048]\n{plugin} = {module}\n" if plugin else "",
        f"{info}/RECORD": "",
    }
    Path(folder).mkdir(parents=True, exist_ok=True)
    path = Path(folder, f"{stem}-{version}-py3-none-any.whl")
    with ZipFile(path, "w") as archive:
        for file, text in files.items():
            archive.writestr(file, text)
    return path


def unpacked(folder, name, code, **options):
    """A package as pip would leave it in `folder`."""
    shutil.unpack_archive(wheel(name, code, **options), folder, "zip")
    return folder


def publish(index, name, code, **options):
    path = wheel(name, code, folder=index / name, plugin=None, **options)
    write(path.with_name("index.html"), f'<!DOCTYPE html><a href="{path.name}">{path.name}</a>')


def project(folder, name, code, build_requires=(), **options):
    """A project that builds without a network: its backend hands over a finished wheel."""
    wheel(name, code, folder=folder, **options)
    write(folder / "backend.py", _BACKEND)
    system = f'requires = {list(build_requires)}\nbuild-backend = "backend"\nbackend-path = ["."]'
    write(folder / "pyproject.toml", f"[build-system]\n{system}\n")
    return folder


def commit(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
        subprocess.run([*git, *words], cwd=folder, check=True, capture_output=True)
