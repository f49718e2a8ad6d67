import subprocess
import sys
import time

import psutil
import pytest

from pokegym.server.agents import process
from pokegym.server.agents.process import MAX_LINE, AgentError, run_program

# Prints its own id and that of a child, and lets both ignore SIGTERM.
FAMILY = """
import os, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = os.fork()
if not child:
    time.sleep(300)
print(os.getpid(), child, flush=True)
"""


def run(code, *arguments, lines=None, should_stop=bool, timeout=60, **keywords):
    words = [sys.executable, "-ISc", code, *arguments]
    log = bool if lines is None else lines.append
    return run_program(
        words,
        variables={"WHO": "me"},
        log=log,
        should_stop=should_stop,
        timeout=timeout,
        **keywords,
    )


def all_end(line):
    def lives(pid):
        try:
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(lives, line.split())) and time.monotonic() < deadline:
        time.sleep(0.02)
    return len(line.split()) == 2 and not any(map(lives, line.split()))


def test_text_reaches_the_program_as_it_is(tmp_path):
    text = f"$(touch {tmp_path}/a) `touch {tmp_path}/a`; é\n'\" *"
    (tmp_path / "in").write_text(text, "utf-8")
    code = "import os, sys; os.write(1, os.fsencode(sys.argv[1]) + os.read(0, 999) + b'\\xff')"
    output = run(code + "; sys.stderr.write(os.environ['WHO'])", text, stdin=tmp_path / "in")
    assert (output.stdout, output.stderr) == (text + text + "\ufffd", "me")
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize(
    ("code", "limit", "message"),
    [
        ("raise KeyError('no key')", 60, r"(?s)exited with status 1.*KeyError: 'no key'$"),
        ("import os; os.kill(os.getpid(), 9)", 60, "killed by signal 9"),
        ("while True: print('x' * 999)", 60, "more than 1,048,576 bytes"),
        ("import os, time; os.close(1); os.close(2); time.sleep(300)", 0.3, r"no reply in 0\.3 s"),
    ],
)
def test_a_failure_names_its_cause(code, limit, message):
    with pytest.raises(AgentError, match=message):
        run(code, timeout=limit)


def test_a_program_that_cannot_start(tmp_path):
    (tmp_path / "plain").touch()
    for name, message in [("missing", "was not found"), ("plain", "Permission denied")]:
        with pytest.raises(AgentError, match=message):
            run_program([str(tmp_path / name)], variables={}, log=bool, should_stop=bool)


def test_with_no_time_limit_all_is_logged_and_nothing_kept():
    lines = []
    assert run("print('x' * 2_000_000, end='')", lines=lines, timeout=None).stdout == ""
    assert sum(map(len, lines)) == 2_000_000
    assert max(map(len, lines)) == MAX_LINE


def test_a_child_that_is_left_behind_is_ended_and_not_waited_for():
    assert all_end(run(FAMILY).stdout)


def test_a_stop_ends_a_program_that_ignores_it(monkeypatch):
    monkeypatch.setattr(process, "GRACE", 0.1)
    lines = []
    assert run(FAMILY + "time.sleep(300)", lines=lines, should_stop=lambda: lines) is None
    assert all_end(lines[0])


def test_the_program_does_not_outlive_a_killed_server():
    code = (
        "import sys; from pokegym.server.agents.process import run_program\n"
        "run_program(sys.argv[1:], variables={}, log=print, should_stop=bool)"
    )
    words = [sys.executable, "-uc", code, sys.executable, "-ISc", FAMILY + "time.sleep(300)"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        line = server.stdout.readline()
        server.kill()
    assert all_end(line)
