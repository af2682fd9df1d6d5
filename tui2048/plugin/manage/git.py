"""Fetching a repository. Whether it holds code or only themes is not known until it is here."""

import os
import shutil
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from tui2048.core.text import Problem, quote
from tui2048.plugin.manage.programs import run
from tui2048.plugin.manage.progress import RELAYED, Say, Step

_THIS_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
"""Set in a git hook, where they would turn our commands on the player's own repository."""


def clone(url: str, scratch: Path, say: Say) -> Path:
    """Fetch `git+URL[@REVISION][#subdirectory=FOLDER]`, and return the folder that it means."""
    if not shutil.which("git"):
        raise Problem("it comes from a git repository, so install the program git first")
    try:
        parts = urlsplit(url.removeprefix("git+"))
    except ValueError:
        raise Problem(f"{quote(url)} is not a valid URL") from None
    path, revision = parts.path.rsplit("@", 1) if "@" in parts.path else (parts.path, "HEAD")
    if (revision := unquote(revision)).startswith("-"):
        raise Problem(f"{quote(revision)} is not a branch, tag or commit")
    # A pack of themes is named after its folder, and at need after the one above.
    *_, owner, name = ["git", "git", *filter(None, (part.strip(".") for part in path.split("/")))]
    root = scratch / "clone" / owner / name.removesuffix(".git")
    root.mkdir(parents=True)
    environment = {key: value for key, value in os.environ.items() if key not in _THIS_REPOSITORY}

    def git(*words: str) -> None:
        lines: list[str] = []
        try:
            run("git", ["git", *words], environment, root, lines.append)
        except Problem:
            for line in lines:
                say(RELAYED + line)
            raise

    say(Step.FETCH)
    remote = f"{parts.scheme}://{parts.netloc}{path}" + f"?{parts.query}" * bool(parts.query)
    git("clone", "--quiet", "--filter=blob:none", "--no-checkout", "--", remote, ".")
    if revision.startswith("refs/"):  # Such as a pull request, which a clone leaves out.
        git("fetch", "--quiet", "origin", revision)
        revision = "FETCH_HEAD"
    git("checkout", "--quiet", "--force", revision, "--")
    if (root / ".gitmodules").exists():
        try:
            git("submodule", "update", "--quiet", "--init", "--recursive")
        except Problem as problem:
            say(f"Note: its submodules are left out, since {problem}")
    return _subdirectory(root, parse_qs(parts.fragment).get("subdirectory", [""])[0])


def _subdirectory(root: Path, name: str) -> Path:
    folder = Path(os.path.realpath(root / name))
    if not (folder.is_relative_to(root.resolve()) and folder.is_dir()):
        raise Problem(f"the repository has no folder {quote(name)}")
    return folder
