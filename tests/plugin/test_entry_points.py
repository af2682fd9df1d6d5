import os
import shutil
from importlib import metadata

from hypothesis import given
from hypothesis import strategies as st

from tests.plugin.samples import unpacked, variant, write
from tui2048.plugin.entry_points import entry_points

LINES = [
    *("[tui2048]", " [tui2048] ", "[console_scripts]", "[tui2048.more]", "", "# a = comment"),
    *("a = json", "B c=os.path:sep", "d = json:decoder.JSONDecoder [extra]", "e = os : path"),
]


@given(st.lists(st.sampled_from(LINES), max_size=8), st.sampled_from(["\n", "\r\n"]))
def test_they_are_those_that_the_standard_library_finds(tmp_path, lines, ending):
    write(tmp_path / "a_b-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: A-b\n\nName: no")
    write(tmp_path / "a_b-1.dist-info/entry_points.txt", ending.join(lines))
    [package] = metadata.distributions(path=[str(tmp_path)])
    expected = [
        (package.name, p.name, p.load()) for p in package.entry_points.select(group="tui2048")
    ]
    assert [(p.distribution, p.name, p.load()) for p in entry_points([str(tmp_path)])] == expected


@given(st.binary(max_size=40))
def test_damaged_metadata_hides_only_its_own_package(tmp_path, junk):
    site = unpacked(tmp_path / "site", "sea", "")
    write(site / "bad.egg-info/PKG-INFO").write_bytes(junk)
    (site / "bad.egg-info/entry_points.txt").write_bytes(b"[tui2048]\n" + junk)
    assert "sea" in [point.name for point in entry_points([str(site)])]


def test_each_start_sees_what_is_installed_now(cli, tmp_path, monkeypatch):
    site = unpacked(tmp_path / "site", "sea", variant("tide"))
    monkeypatch.setenv("PYTHONPATH", str(site))
    cli("--plain", "--variant", "tide")
    shutil.rmtree(site / "sea-1.dist-info")
    cli("--plain", "--variant", "tide", status=1)
    unpacked(site, "sea", variant("wave"), module="other")
    cli("--plain", "--variant", "wave")


def test_a_start_does_not_import_importlib_metadata(cli):
    imports = cli("--plain", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "tui2048.plugin.catalog" in imports
    assert "importlib.metadata" not in imports
