"""An agent in a process of its own: it leaves the bedroom by the map that the server shows.

Start `pokegym serve`, then: python examples/remote_agent.py [URL]
"""

import re
import sys

from pokegym.server import Client

MAX_TURNS = 10

client = Client(*sys.argv[1:2])
client.start()
client.save("before the example")
for _ in range(MAX_TURNS):
    if client.should_stop():  # it waits here while the game is paused
        break
    seen = client.observation()
    if "leave-bedroom" in seen["milestones"]:
        client.emit("key_moment", "Out of the bedroom.")
        break

    # A model would choose here, from seen["text"] and client.screenshot(grid=True).
    if door := re.search(r"^Exits: .*?\((\d+), (\d+)\)", seen["text"], re.MULTILINE):
        tile = {"x": int(door[1]), "y": int(door[2])}
        client.call("goto", tile, reasoning="The nearest door is the way out.")
    else:
        outcome = client.press("b", "down")
        client.turn("Look around", reasoning="No door is listed.", result=outcome["reason"])
print("Now in", client.state()["map"]["map_name"])
client.stop()
