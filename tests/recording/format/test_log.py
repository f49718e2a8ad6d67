import pytest

from pokegym import Button, Press
from pokegym.errors import StateError
from pokegym.recording.format.log import Log, check_of, entry_line, press_line

PRESS = b'{"type":"press","buttons":"UP","hold":8,"frames":24,"check":"0"}\n'
EVENT = {"type": "event", "request": {"kind": "inner", "text": ""}, "kind": "call"}
LINES = [
    entry_line({"type": "reset"}),
    PRESS,
    entry_line(EVENT | {"text": '"kind":"quoted","text":"'}),
    b"\n",
    b'{ "kind": "by hand", "text": "", "type": "event"}\n',
    PRESS,
    entry_line({"type": "restore", "to": 1, "frames": 48, "reason": "", "note": ""}),
    entry_line({"type": "turn", "number": 1, "from_step": 0, "summary": "", "usage": {}}),
]


def test_a_log_that_catches_up_is_the_log_opened_anew(tmp_path):
    def content(log):
        moves = [log.move(step) for step in range(log.steps + 1)]
        return log.size, moves, list(log.entries("event", "turn")), log.trajectory()

    (path := tmp_path / "log.jsonl").touch()
    whole, log = b"".join(LINES), Log(path)
    for end in [*range(0, len(whole), 23), len(whole)]:  # mostly in the middle of a line
        path.write_bytes(whole[:end])
        log.catch_up()
        assert content(log) == content(Log(path))
    assert (log.steps, log.catch_up()) == (3, False)
    assert [log.event_kind(line) for line in log.lines("event")] == ["call", "by hand"]

    before = content(log)
    path.write_bytes(whole + PRESS + b"damage\n")
    with pytest.raises(StateError, match="Line 10"):
        log.catch_up()
    assert content(log) == before


def test_a_brake_is_logged_and_checked(session, tmp_path):
    memory, plain = session("Practice").emulator.memory, Press(Button.UP, 4, 24)
    braked = Press(Button.UP, 4, 24, held=Button.B)
    (path := tmp_path / "log.jsonl").write_bytes(press_line(plain, "0") + press_line(braked, "0"))
    log = Log(path)
    assert [log.press(entry) for entry in map(log.move, (0, 1))] == [plain, braked]
    assert check_of(memory, plain) != check_of(memory, braked)
