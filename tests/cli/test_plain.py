import json
import subprocess
import sys

import pytest

from tests.support import (
    NEARLY_OVER,
    NEARLY_WON,
    SEED,
    WON_AND_OVER,
    board_after,
    circling,
    lines,
    shown,
)
from tui2048 import __version__


def test_it_says_the_rows_the_merges_the_new_tile_and_the_score(cli):
    said = cli("--seed", SEED, "--from", "2 2 4 4/0 0 0 0", input="left\n").stdout.splitlines()
    top, bottom = (row.split() for row in shown(cli)["board"].replace("0", ".").split("/"))
    assert said[-4].startswith("Left. Merged 2 and 2 into 4, 4 and 4 into 8. New 2 in row ")
    assert [line.split() for line in said[-3:-1]] == [top, bottom]
    assert said[-1].startswith("Score 12.")


def test_input_as_people_type_and_save_it(cli):
    typed = "\ufeffA\r\n\r\n  DOWN \r\nsideways\n" + "x" * 2999 + "a\nl"
    assert cli("--seed", SEED, input=typed).stdout.count("Unknown move") == 2
    assert shown(cli)["board"] == str(board_after("asd"))


def test_the_next_start_resumes(cli):
    cli("--seed", SEED, input=lines("as"))
    cli(input=lines("dw"))
    game = shown(cli)
    assert set(game) == {
        "id",
        "variant",
        "board",
        "score",
        "best",
        "moves",
        "won",
        "over",
        "assisted",
    }
    assert (game["board"], game["assisted"]) == (str(board_after("asdw")), False)


def test_an_idle_move_counts_for_nothing(cli):
    said = cli("--from", "8 4 4 2/0 2 2 0/0 0 0 0/0 0 0 0", input="up\nundo\n").stdout
    assert said.endswith("Nothing can move up.\nNothing to undo.\n")
    assert shown(cli)["moves"] == 0


def test_a_win_waits_for_an_answer_across_a_restart(cli):
    assert "You win!" in cli("--from", NEARLY_WON, input=lines("as")).stdout
    assert (shown(cli)["moves"], shown(cli)["best"]) == (1, 2048)
    assert "You win!" in cli().stdout
    assert (
        "You win!"
        not in cli(input="continue\ns\n").stdout.partition("Score")[2].partition("Score")[2]
    )
    assert shown(cli)["moves"] == 2


def test_won_and_over_at_once(cli):
    said = cli("--seed", SEED, "--from", WON_AND_OVER, input="a\n").stdout
    assert said.endswith("You win! Game over. Type new for a new game.\n")
    assert (shown(cli)["won"], shown(cli)["over"]) == (True, True)


def test_new_asks_first_and_keeps_the_old_game(cli):
    cli("--seed", SEED, input="a\nnew\nno\n")
    old = shown(cli)
    assert old["moves"] == 1
    cli(input="new\ns\n")
    old = shown(cli)
    assert old["moves"] == 2
    cli(input="new\nyes\n")
    assert shown(cli)["moves"] == 0
    assert shown(cli, old["id"][:6]) == old


def test_undo_is_exact_and_cannot_re_roll(cli):
    cli("--seed", SEED, input=lines(circling(10)))
    before = shown(cli)
    cli(input=lines("uuuu"))
    assert shown(cli)["board"] == str(board_after(circling(6)))
    assert "Nothing to redo" in cli(input=lines("rrrrr")).stdout
    assert shown(cli) == before | {"assisted": True}
    cli(input=lines("us"))
    assert shown(cli) == before | {"assisted": True}
    assert "Nothing to redo" in cli(input=lines("uudr")).stdout


def test_undo_after_losing_is_one_game(cli):
    assert "Game over" in cli("--seed", SEED, "--from", NEARLY_OVER, input="a\n").stdout
    cli(input="u\n")
    assert not shown(cli)["over"]
    assert json.loads(cli("stats", "--json").stdout)["classic"]["assisted"]["games"] == 1


def test_bests_are_kept_by_variant_and_apart_from_assisted_ones(cli):
    cli("--seed", SEED, input=lines(circling(20)))
    fair = shown(cli)["score"]
    cli(input=lines("u" + circling(40)))
    assert shown(cli)["best"] == shown(cli)["score"] > fair
    cli("--variant", "5x5", input=lines(circling(200)))
    assert f"Score 0. Best {fair}." in cli("--new").stdout


def test_switching_variant_goes_back_to_its_unfinished_game(cli):
    cli("--variant", "4X6", input=lines("asd"))
    wide = shown(cli)
    cli("--variant", "twos")
    assert shown(cli)["variant"] == "twos"
    cli("--variant", "4x6")
    assert shown(cli) == wide


def test_a_seed_is_a_classic_game_whatever_was_chosen_before(cli, home):
    (home / "settings.toml").write_text('variant = "5x5"')
    cli("--seed", SEED)
    assert shown(cli)["board"] == str(board_after(""))


def test_every_game_opens_without_plugins(cli):
    cli("--variant", "5x5", input=lines("asdu"))
    before = shown(cli)["moves"]
    assert "Unknown move 'u'" in cli("--no-plugins", input=lines("uw")).stdout
    assert shown(cli)["moves"] == before + 1


def test_a_hint_and_autoplay_make_a_game_assisted(cli):
    assert "Hint: " in cli("--new", input="hint\n").stdout
    assert shown(cli)["assisted"]
    cli("--variant", "3x3", "--engine", "corner", input="autoplay\n")
    game = shown(cli)
    assert game["assisted"]
    assert game["over"] or game["won"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--nwe"], "--nwe"),
        (["shwo"], "unknown command 'shwo'"),
        (["--animation", "slow"], "'slow'"),
        (["--from", "2 3/0 0"], "--from: 3 is not a tile"),
        (["--from", "0 0/0 0"], "no tiles"),
        (["--from", "2 0/0 0", "--variant", "5x5"], "2x2 but 5x5"),
        (["--variant", "7x7"], "known: classic, 3x3"),
        (["--theme", "\x1b[2J"], "known: classic, "),
        (["--engine", "oracle"], "known: corner"),
        (["--seed", "a\nb"], "printable"),
        (["--daily", "--new"], "--daily"),
        (["show"], "no game has been played"),
        (["show", "../settings"], "no game '../settings'"),
    ],
    ids=repr,
)
def test_a_mistake_gets_one_line_and_a_failing_status(cli, home, arguments, cause):
    done = cli(*arguments, status=None)
    assert done.returncode in (1, 2)
    assert cause in done.stderr
    assert done.stderr[:-1].isprintable()
    assert not (home / "games").exists()


def test_version_and_paths(cli, home):
    assert cli("--version").stdout == f"tui2048 {__version__}\n"
    assert str(home / "keys.toml") in cli("paths").stdout


def test_only_the_full_screen_imports_textual():
    commands = [["--plain"], ["show"], ["games"], ["stats"], ["replay"], ["paths"], ["export"]]
    code = (
        f"import sys; from tui2048.cli import main; statuses = [main(c) for c in {commands}]; "
        "sys.exit(any(statuses) or 'textual' in sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", code], input=b"a\n", check=True, stdout=subprocess.DEVNULL
    )
