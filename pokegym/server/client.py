"""A client of `pokegym serve`, for an agent in another process or on another machine."""

import json
import os
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import parse_qs, urlsplit

from pokegym.errors import PokegymError, UsageError

URL_VARIABLE = "POKEGYM_URL"
TOKEN_VARIABLE = "POKEGYM_TOKEN"
DEFAULT_URL = "http://127.0.0.1:8765"
POLL = 0.2  # seconds between two looks at a paused game

Json = dict[str, Any]


class ServerError(PokegymError):
    """The server refused a request, or did not answer.

    Attributes:
        status: The HTTP status, or `None` if no answer came.
    """

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """Plays on a running server over HTTP. It is thread-safe, and never retries a request.

    Example:
        ```python
        client = Client("http://127.0.0.1:8765")
        client.press("up", "a")
        print(client.observation()["text"])
        ```

    Args:
        url: The server's or the dashboard's URL. Defaults to `POKEGYM_URL`, then local port 8765.
        token: The server's token. Defaults to the one in `url`, then `POKEGYM_TOKEN`.
        timeout: Seconds to wait for a response. A long walk at a slow pace takes minutes.

    Attributes:
        url: The server's URL, without the token.
    """

    def __init__(
        self, url: str | None = None, *, token: str | None = None, timeout: float = 600
    ) -> None:
        text = (url or os.environ.get(URL_VARIABLE) or DEFAULT_URL).strip()
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            kind = {"http": HTTPConnection, "https": HTTPSConnection}[parts.scheme]
            if not parts.hostname or parts.username or parts.port == 0 or " " in text:
                raise ValueError
        except (KeyError, ValueError):  # it is not repeated, for it may hold the token
            raise UsageError(f"The server's URL should be like {DEFAULT_URL}.") from None
        self._connect: Callable[[], HTTPConnection] = lambda: kind(parts.netloc, timeout=timeout)
        self._prefix = parts.path.rstrip("/").removesuffix("/dashboard")
        self.url = f"{parts.scheme}://{parts.netloc}{self._prefix}"
        in_url = parse_qs(parts.query).get("token", [""])[0]
        token = (token or in_url or os.environ.get(TOKEN_VARIABLE, "")).strip()
        if not (token.isascii() and token.isprintable()):
            raise UsageError("A token is one line of ASCII.")
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    def state(self) -> Json:
        """Returns the `player`, `party`, `bag`, `battle`, `dialog`, `collision` and more."""
        return self.request("GET", "/state")

    def observation(self) -> Json:
        """Returns the game as `text` for a model, with `instructions` from the person watching."""
        return self.request("GET", "/api/observation")

    def screenshot(self, *, grid: bool = False) -> bytes:
        """Returns the screen as a PNG file, or enlarged and with labelled cells."""
        return self._send("GET", "/screenshot/grid" if grid else "/screenshot")

    def press(self, *buttons: str) -> Json:
        """Presses buttons such as `"up"` and `"a"` through `actions`, and returns the outcome."""
        return self.actions(f"press_{button}" for button in buttons)

    def actions(self, actions: Iterable[str]) -> Json:
        """Takes actions such as `"walk_up"` and `"wait_60"`, and returns the outcome.

        Nobody else acts in between, and if one action is bad none is taken.
        """
        listed = [actions] if isinstance(actions, str) else list(actions)
        return self.request("POST", "/api/actions", {"actions": listed})

    def tools(self) -> list[Json]:
        """Returns the `name`, `description` and `parameters` of each tool that `call` takes."""
        return list(self.request("GET", "/api/tools")["tools"])

    def call(self, name: str, arguments: Json | None = None, *, reasoning: str = "") -> Json:
        """Calls a tool such as `"goto_map"` as a turn of its own, and returns the outcome."""
        calls = [{"name": name, "arguments": arguments or {}}]
        return self.request("POST", "/api/tools", {"calls": calls, "reasoning": reasoning})

    def save(self, name: str) -> None:
        """Saves the game under a name."""
        self.request("POST", "/save", {"name": name})

    def load(self, name: str) -> Json:
        """Loads a save, and returns the new `state`."""
        return dict(self.request("POST", "/load", {"name": name})["state_after"])

    def emit(self, kind: str, text: str) -> None:
        """Adds a line to the narration, of a kind such as `"reasoning"` or `"key_moment"`."""
        self.request("POST", "/api/events", {"kind": kind, "text": text})

    def turn(self, summary: str = "", **details: Any) -> int:
        """Logs a turn that covers the presses since the last one, and returns its number.

        Args:
            summary: The turn's title on the dashboard.
            **details: Such as `reasoning`, `prompt`, `reply`, `usage` and `picture=True`.
        """
        return int(self.request("POST", "/api/turns", {"summary": summary, **details})["number"])

    def reset(
        self, *, seed: int | None = None, agent: str | None = None, name: str | None = None
    ) -> Json:
        """Starts a new playthrough of the same game or track. Call `start` next.

        Args:
            seed: The episode's seed. Defaults to the server's.
            agent: The agent's name in the recorded run.
            name: The playthrough's name.

        Returns:
            The env's `observation` and `info`, and the `playthrough`.
        """
        return self.request("POST", "/api/reset", {"seed": seed, "agent": agent, "name": name})

    def status(self) -> Json:
        """Returns the `playthrough`, `control`, `step`, `score`, `stats`, `result` and more."""
        return self.request("GET", "/api/status")

    def start(self) -> None:
        """Sets a stopped game to running; a server starts stopped. A paused game stays paused."""
        if self.status()["control"] == "stopped":
            self.request("POST", "/control", {"state": "running"})

    def stop(self) -> None:
        """Sets the game to stopped."""
        self.request("POST", "/control", {"state": "stopped"})

    def should_stop(self) -> bool:
        """Blocks while the game is paused, then returns whether it is stopped or over."""
        while (status := self.status())["control"] == "paused" and not status["end_reason"]:
            time.sleep(POLL)
        return status["control"] == "stopped" or bool(status["end_reason"])

    def request(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Json:
        """Returns the JSON answer of any route, or raises `ServerError`."""
        data = self._send(method, path, body)
        if (answer := _json_object(data)) is None:
            raise ServerError(f"{self.url} does not answer as pokegym serve does.")
        return answer

    def _send(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> bytes:
        sent = None if body is None else json.dumps(body).encode()
        headers = self._headers | {"Content-Type": "application/json"}
        try:
            with closing(self._connect()) as connection:
                connection.request(method, self._prefix + path, sent, headers)
                response = connection.getresponse()
                data = response.read()
        except TimeoutError:
            raise ServerError(f"{self.url} did not answer in time. It may still act.") from None
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise ServerError(f"No answer from {self.url} ({cause}). Run: pokegym serve") from None
        if response.status >= 300:
            detail = (_json_object(data) or {}).get("detail")
            raise ServerError(str(detail or f"{self.url}: {response.reason}."), response.status)
        return data


def _json_object(data: bytes) -> Json | None:
    try:
        value = json.loads(data)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None
