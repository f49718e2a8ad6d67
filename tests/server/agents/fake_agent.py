"""A stand-in for an agent's command line, with the flags and the streams of `hermes chat`.

It gives the replies in replies.json in turn, notes each call in calls.jsonl, and waits while the
file `hold` exists. All three are in the working folder.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("chat", nargs="?")
parser.add_argument("--quiet", action="store_true")
for flag in ("--toolsets", "--image", "--query", "--resume"):
    parser.add_argument(flag)
given = parser.parse_args()

calls = Path("calls.jsonl")
number = len(calls.read_text().splitlines()) if calls.exists() else 0
call = {
    "prompt": given.query or sys.stdin.buffer.read().decode(),
    "picture": given.image and Path(given.image).read_bytes()[:4].hex(),
    "resume": given.resume,
    "pid": os.getpid(),
}
with calls.open("a") as file:
    file.write(json.dumps(call) + "\n")
while Path("hold").exists():
    time.sleep(0.01)

reply = json.loads(Path("replies.json").read_text())[number]
print(reply if isinstance(reply, str) else json.dumps(reply))
print(f"\nsession_id: {given.resume or f'chat-{number}'}", file=sys.stderr)
