"""Extras, packs, schemes, single files with dependencies, -e, and upgrading each."""

import json
import shutil
import subprocess
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.plugin.samples import (
    commit,
    hook,
    project,
    publish,
    tree,
    unpacked,
    variant,
    wheel,
    write,
)
from tui2048.core.text import Problem
from tui2048.plugin.manage.extras import extras
from tui2048.plugin.manage.scripts import dependencies

pytestmark = pytest.mark.usefixtures("index")

THEME = '[tiles]\n2 = "navy"'
SCHEME = "scheme: Fog\n" + "".join(f'base0{n:X}: "{n * 0x111111:06x}"\n' for n in range(16))
TRAP = "open({!r}, 'w')"

_SRC_BACKEND = """
import glob, os, shutil, zipfile

def build_wheel(directory, *args, **kwargs):
    shutil.copytree("src", "build/lib", dirs_exist_ok=True)  # As setuptools does.
    [wheel] = glob.glob("../*.whl")
    with zipfile.ZipFile(shutil.copy(wheel, directory), "a") as archive:
        for file in glob.glob("build/lib/*/*.py"):
            archive.write(file, os.path.relpath(file, "build/lib"))
    return os.path.basename(wheel)
"""


def provides(listed, name, kind="variants"):
    return listed()[name]["provides"][kind]


def test_the_small_extras_install_by_name_with_no_index(cli, listed):
    write("landscapes/__init__.py", TRAP.format("sprung"))
    for name, extra in extras().items():
        if not extra.megabytes:
            cli("plugins", "install", name)
            assert listed()[name]["version"] == extra.project["version"]
    assert "Upgraded landscapes" in cli("plugins", "upgrade").stdout
    assert not Path("sprung").exists()


def test_the_wheel_carries_every_extra():
    table = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    carried = table["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"].values()
    for extra in extras().values():
        part = "/pyproject.toml" * bool(extra.megabytes)
        assert f"tui2048/extras/{extra.folder.name}{part}" in carried


def test_a_large_extra_comes_from_where_the_game_came_from(elsewhere, monkeypatch):
    ntuple = extras()["ntuple"]._replace(folder=elsewhere / "carried/tui2048-ntuple")
    monkeypatch.setattr(metadata, "distribution", lambda _: metadata.Distribution.at(elsewhere))

    def located(**record):
        write("direct_url.json", json.dumps(record))
        return ntuple.locate()

    inner, here = "plugins/extras/tui2048-ntuple", elsewhere.as_uri()
    in_git = located(url=here, vcs_info={"commit_id": "abc"}, subdirectory="game")
    assert in_git == f"git+{here}@abc#subdirectory=game/{inner}"
    folder, built = {"url": here, "dir_info": {}}, {"url": f"{here}/tui2048-1-py3-none-any.whl"}
    for record in (folder, built, {}):
        with pytest.raises(Problem, match=f"type `tui2048 plugins install ./{inner}`"):
            located(**record)
    (elsewhere / inner).mkdir(parents=True)
    assert located(**folder) == elsewhere / inner
    beside = wheel("tui2048-ntuple", "", folder=elsewhere, version=ntuple.project["version"])
    assert located(**built) == beside


def test_a_pack_runs_nothing_and_outlives_its_bad_files(cli, listed, elsewhere):
    pack = elsewhere / "ann/themes"
    files = {
        **dict.fromkeys(("setup.py", "__init__.py"), TRAP.format(str(elsewhere / "sprung"))),
        **dict.fromkeys(("sea.toml", "old/sea.toml", "dark.toml"), THEME),
        "pyproject.toml": "[tool.ruff]",
        "wet.toml": '[tiles]\n2 = "wet"',
        "orphan.toml": 'extends = "wet"',
        "base16/fog.YML": SCHEME,
        "half.yaml": SCHEME[:60],
        "ci.yml": "on: push",
    }
    for name, text in files.items():
        write(pack / name, text)
    (pack / "secret.toml").symlink_to(write(elsewhere / "secret.toml", THEME))
    commit(pack)
    for source in (pack, f"git+{pack.as_uri()}"):
        said = cli("plugins", "install", source).stdout
        assert said.count("Left out: ") == 5 and "wet.toml: tiles.2" in said
        assert provides(listed, "ann-themes", "themes") == ["fog", "sea"]
        assert not cli("--plain", "--theme", "fog").stderr
    assert not (elsewhere / "sprung").exists()


def test_a_pack_follows_its_repository_or_a_revision_of_it(cli, listed, elsewhere):
    commit(write("pack/sea.toml", THEME).parent)
    subprocess.run(["git", "-C", "pack", "tag", "v1"], check=True)
    cli("plugins", "install", url := f"git+{elsewhere.as_uri()}/pack")
    Path("pack/sea.toml").rename("pack/sky.toml")
    commit("pack")
    cli("plugins", "upgrade", "pack")
    assert provides(listed, "pack", "themes") == ["sky"]
    assert "themes: sea\n" in cli("plugins", "install", f"{url}@v1").stdout
    for end, cause in {"@v2": "v2", "#subdirectory=..": "no folder", "s": "git failed"}.items():
        assert cause in cli("plugins", "install", url + end, status=1).stderr


def test_a_scheme_installs_as_a_theme(cli):
    assert "themes: fog" in cli("plugins", "install", write("fog.yaml", SCHEME)).stdout
    assert not cli("--plain", "--theme", "fog").stderr


@pytest.mark.parametrize(
    ("file", "text"), [("sea.py", hook("variants", "return []")), ("sea/x.toml", "[tiles")]
)
def test_a_plugin_that_provides_nothing_is_refused(cli, home, file, text):
    source = write(file, text).parts[0]
    assert "sea provides nothing" in cli("plugins", "install", source, status=1).stderr
    assert not tree(home)


def test_a_file_is_checked_with_only_what_it_declares(cli, home, index):
    publish(index, "helper", "")
    other = unpacked(home / "plugins/other", "other", variant("other"), plugin="other")
    write(other / ".dependencies/helper.py")
    evaluate = "lambda board, budget: {way: way == 'down' for way in board.legal_moves}"
    code = hook("hint_engines", f"return [HintEngine('sea', {evaluate})]")
    cli("plugins", "install", write("sea.py", code))
    for borrowed in ("import helper", "import packaging; packaging.requirements"):
        cli("plugins", "install", write("sea.py", f"{borrowed}\n{code}"), status=1)

    block = '# /// script\r\n# dependencies = [\r\n#  "helper", "tui2048",\r\n# ]\r\n# ///\r\n'
    write("sea.py", f"\ufeff{block}import helper\n{code}")
    cli("plugins", "upgrade", "sea")
    assert json.loads(cli("hint", "2 0/0 0", "--engine", "sea", "--json").stdout)["best"] == "down"
    cli("plugins", "install", write("sea.py", code))
    assert (home / "plugins/sea.py").is_file()


@given(st.lists(st.sampled_from(["# ///", "#", "", "# dependencies = [", "# 1]", '# "a"]', "x"])))
def test_any_script_block_is_read_or_refused(lines):
    try:
        assert dependencies("\n".join(["# /// script", *lines])) in ([], ["a"])
    except Problem as problem:
        assert "script" in str(problem) or "dependencies" in str(problem)


@pytest.fixture
def src_project(elsewhere):
    """Its build reuses what it finds in build/, and reads a file from the folder above."""
    folder = project(elsewhere / "sea", "sea", "", plugin="sea", module="stub")
    next(folder.glob("*.whl")).rename(elsewhere / "sea-1-py3-none-any.whl")
    write(folder / "backend.py", _SRC_BACKEND)
    write(folder / "src/stub/__init__.py", variant("older"))
    return folder


def test_a_build_leaves_the_folder_alone_and_takes_no_leftovers(cli, home, src_project):
    write(src_project / "build/lib/stub/deleted.py")
    before = tree(src_project)
    cli("plugins", "install", src_project)
    assert tree(src_project) == before
    assert [file.name for file in home.glob("plugins/sea/stub/*.py")] == ["__init__.py"]


@pytest.mark.parametrize(
    ("source", "file"),
    [("sea", "sea/src/stub/__init__.py"), ("a/sea.py", "a/sea.py"), ("a/sea", "a/sea/__init__.py")],
)
def test_e_follows_edits_and_removing_keeps_them(cli, home, listed, src_project, source, file):
    write(file, variant("older"))
    cli("plugins", "install", "-e", source)
    write(file, variant("much-newer"))
    assert provides(listed, "sea") == ["much-newer"]
    cli("plugins", "remove", "sea")
    assert Path(file).exists() and not tree(home / "plugins")


def test_e_follows_a_pack_and_says_when_it_is_gone(cli, listed):
    write("pack/sea.toml", THEME)
    cli("plugins", "install", "-e", "pack")
    write("pack/sky.toml", THEME)
    write("pack/pyproject.toml", "[tool.ruff]")
    cli("plugins", "upgrade")
    assert provides(listed, "pack", "themes") == ["sea", "sky"]
    shutil.rmtree("pack")
    assert "is gone" in listed()["pack"]["error"]


def test_e_never_replaces_a_file_with_a_link_to_itself(cli, home):
    file = write(home / "plugins/sea.py", variant("tide"))
    assert "move it out" in cli("plugins", "install", "-e", file, status=1).stderr
    assert file.read_text() == variant("tide")


def test_upgrading_all_goes_past_those_that_it_cannot(cli, home, listed):
    for name in ("edited", "gone", "sound"):
        cli("plugins", "install", write(f"{name}.py", variant(name)))
        write(f"{name}.py", variant(f"{name}-2"))
    write(home / "plugins/edited.py", variant("mine"))
    Path("gone.py").unlink()
    unpacked(home / "plugins/tui2048-landscapes", "tui2048-landscapes", variant("old"))
    done = cli("plugins", "upgrade", status=1)
    assert "type `tui2048 plugins install landscapes` once" in done.stdout
    assert "has been edited" in done.stderr and "not upgraded: edited, gone" in done.stderr
    after = {name: row["provides"]["variants"] for name, row in listed().items()}
    assert (after["edited"], after["gone"], after["sound"]) == (["mine"], ["gone"], ["sound-2"])
    assert "part of the game" in cli("plugins", "upgrade", "undo", status=1).stderr
