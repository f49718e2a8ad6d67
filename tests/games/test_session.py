import pytest

from pokegym import Button, Press, Session, UsageError


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda game: Session("Practice"), "what find_rom returns"),
        (lambda game: Session(game.rom, fidelity="quick"), "'fast' or 'exact'"),
        (lambda game: game.step("up"), "such as Button.UP"),
        (lambda game: game.step(1), "such as Button.UP"),
        (lambda game: game.press(Button.A), "step takes a Button"),
        (lambda game: game.press(Press(Button.A, 9, 8)), "hold <= frames"),
        (lambda game: game.load("my.state"), "the bytes of a state"),
    ],
)
def test_a_slip_is_named_and_moves_nothing(session, slip, message):
    game = session("Practice")
    before = game.emulator.memory.digest()
    with pytest.raises(UsageError, match=message):
        slip(game)
    assert game.emulator.memory.digest() == before


@pytest.mark.parametrize("core", ["system", "bindings"])
def test_a_closed_gba_says_so(session, core):
    game = session("PracticeGBA", core=core)
    game.close()
    emulator = game.emulator
    uses = (lambda: emulator.read(0x02000000, 1), lambda: emulator.patch_rom(0, b"a"))
    for use in (game.state, emulator.save_state, *uses):
        with pytest.raises(UsageError, match="closed"):
            use()
