from tests.plugin.samples import hook, write

NOTE_PLACE = "open(__import__('os').environ['TUI2048_HOME'] + '/log', 'a').write(__file__ + ' ')"


def engines(*warm_ups):
    made = (
        f"HintEngine('e{number}', lambda board, budget: board.legal_moves[0], warm_up={warm_up})"
        for number, warm_up in enumerate(warm_ups)
    )
    return write("sea.py", hook("hint_engines", f"return [{', '.join(made)}]"))


def test_an_engine_warms_up_in_its_final_place_at_each_install_and_never_for_a_hint(cli, home):
    said = cli("plugins", "install", engines("None", f"lambda: {NOTE_PLACE}")).stdout
    assert "Getting its engines ready\n  e1 (1 of 1)\n" in said
    cli("plugins", "upgrade", "sea")
    cli("hint", "2 0/0 0", "--engine", "e1")
    assert (home / "log").read_text().split() == [str(home / "plugins/sea.py")] * 2


def test_a_failed_warm_up_costs_neither_the_install_nor_the_next_engine(cli, home):
    failing = "lambda: 1 / 0", "lambda: __import__('os')._exit(3)"
    said = cli("plugins", "install", engines(*failing, f"lambda: {NOTE_PLACE}")).stdout
    assert "may be slow: engine e0: ZeroDivisionError: division by zero (sea.py:5)" in said
    assert "engine e1: it exited with status 3" in said
    assert "Installed sea." in said and (home / "log").exists()
