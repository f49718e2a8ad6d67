"""Runs as a chat dataset: each turn as a head shows it, and the reply that plays it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from pokegym.errors import UsageError
from pokegym.files import StrPath, write_file
from pokegym.policies.llm.heads import make_head
from pokegym.policies.llm.settings import Settings
from pokegym.recording.export.intentions import Moment, meant
from pokegym.recording.export.transitions import kept_steps, open_replay
from pokegym.recording.format.entries import Entry, listed
from pokegym.recording.format.run import Run
from pokegym.recording.replay.playback import Playback
from pokegym.recording.replay.player import Replay
from pokegym.skills.menus.navigation import situation
from pokegym.skills.options import MORE, page_of
from pokegym.wrappers.heads import Call, Head, Reply, ToolsHead
from pokegym.wrappers.heads.choice import title
from pokegym.wrappers.heads.memory import HeadMemory
from pokegym.wrappers.heads.toolbox import BUTTONS, MAX_BUTTONS, pressed
from pokegym.wrappers.heads.tools import describe_calls

Row = dict[str, Any]

# The settings of a model's run that its dataset keeps, unless others are given.
_KEPT = "context", "history", "prompt_tokens", "hints", "system", "skills", "navigation"
_NAMES = {button: name for name, button in BUTTONS.items()}
_ENV_ARGS: dict[str, Any] = {"obs_type": "ram", "observations": None, "rewards": None}


def write_chats(
    runs: Iterable[Run], path: Path, rom: StrPath | None, policy_args: Mapping[str, Any]
) -> int:
    """Writes the turns of some runs as JSON lines, and returns how many."""
    lines = [json.dumps(row) for run in runs for row in chats(run, rom, policy_args)]
    if not lines:
        raise UsageError("The runs hold no turn for this head.")
    write_file(path, "".join(f"{line}\n" for line in lines).encode())
    return len(lines)


def chats(run: Run, rom: StrPath | None, policy_args: Mapping[str, Any]) -> Iterator[Row]:
    """Yields a row for each turn, less the invalid ones and those that a restore undid.

    `policy_args` are a model's settings, of which those that shape the prompt count.
    """
    own = {key: value for key, value in run.manifest.policy.settings.items() if key in _KEPT}
    is_models = "head" in run.manifest.policy.settings
    settings = Settings.read({**(own if is_models else {}), **policy_args})
    if settings.show != "text":
        raise UsageError("A chat dataset holds text alone. Leave out show.")
    with open_replay(run, rom, _ENV_ARGS) as replay:
        yield from _Chats(replay, settings, rom).rows()


def chat_row(head: Head, asked: list[Any], reply: Reply) -> Row:
    """Returns a row of the dataset, given what `head.chat()` was before the reply."""
    tools = [{"type": "function", "function": tool} for tool in head.tools]
    return {"messages": [*asked, head.message(reply)]} | ({"tools": tools} if tools else {})


class _Chats:
    """Plays a run under a head.

    A recorded option or tool call is played by the head itself, so its prompts are those of an
    evaluation. Bare presses are described to it.
    """

    def __init__(self, replay: Replay, settings: Settings, rom: StrPath | None) -> None:
        self._replay, self._run, self._rom = replay, replay.run, rom
        self._playback = Playback(replay)
        self._head = make_head(self._playback, settings)
        log = self._run.log
        self._options = {entry["step"]: entry for entry in log.entries("option")}
        self._turns = _turns_by_first_step(self._run)
        self._moments: list[Moment] | None = None

    @property
    def _step(self) -> int:
        return cast(int, self._replay.step)

    def rows(self) -> Iterator[Row]:
        head, kept = self._head, kept_steps(self._run)
        targets = {entry["to"] for entry in self._run.log.entries("restore")}
        memories: dict[int | None, dict[str, Any]] = {}
        head.reset()
        while (step := self._step) < self._run.steps:
            if step in targets:
                memories[step] = head.get_state()
            if self._playback.next_press() is None:
                self._playback.reset()
                state = memories.get(self._run.log.move(step + 1)["to"])
                head.memory = HeadMemory.of(state) if state else HeadMemory()
                continue
            if choice := self._options.get(step):
                head.skills.page = choice["page"]
            messages: list[Any] = head.chat() if head.is_asking else []
            if (reply := self._play_turn()) and messages and kept[step + 1]:
                yield chat_row(head, messages, reply)

    def _play_turn(self) -> Reply | None:
        """Goes at least one step on, and returns the reply that does so, if there is one."""
        head, turn = self._head, self._turns.get(self._step, {})
        if turn.get("invalid"):  # later prompts tell of it
            place = head.base.game_state().map_name
            while self._step < turn["step"] and self._playback.next_press():
                self._playback.step(None)
            action = turn["summary"] if turn.get("fallback") else ""
            head.note_turn(place, action, str(turn.get("result")), "")
            return None
        if reply := self._recorded_reply():
            return None if head.step(reply)[-1]["invalid"] else reply
        if not self._playback.is_decision:
            self._playback.step(None)
            return None
        return self._buttons(head) if isinstance(head, ToolsHead) else self._inferred()

    def _recorded_reply(self) -> Reply | None:
        head, turn, choice = self._head, self._turns.get(self._step), self._options.get(self._step)
        if turn and turn.get("tool_calls") and isinstance(head, ToolsHead):
            calls = list(map(Call.of, listed(turn["tool_calls"])))
            return head.reply_with(calls, str(turn.get("reasoning") or ""))
        if choice:
            page = page_of(head.all_options(), choice["page"])
            option = page[choice["slot"]] if choice["slot"] < len(page) else None
            if option and not (option.id == MORE and isinstance(head, ToolsHead)):
                return head.reply_for(option)
        return None

    def _buttons(self, head: ToolsHead) -> Reply | None:
        """Plays the presses up to the next change of map, mode, text or menu."""
        look, playback, names = head.base.game_state, self._playback, list[str]()
        place, scene = look().map_name, self._scene()
        while (press := playback.next_press()) and len(names) < MAX_BUTTONS:
            if playback.is_decision and press.buttons in _NAMES:
                names.append(_NAMES[press.buttons])
            playback.step(None)
            if self._scene() != scene or self._step in self._options or self._step in self._turns:
                break
        if not names:
            return None
        call = Call("press_buttons", {"buttons": names})
        action = describe_calls([{"name": call.name, "arguments": call.arguments}])
        head.note_turn(place, action, pressed(len(names), len(names), look()), "")
        return head.reply_with([call])

    def _scene(self) -> object:
        state = self._head.base.game_state()
        return state.map_id, state.mode, state.dialog, state.menu and state.menu.kind

    def _inferred(self) -> Reply | None:
        """Plays the presses that amount to one option, and on to the next choice."""
        head, look, option, end = self._head, self._head.base.game_state, None, self._step + 1
        place, heard = look().map_name, list[str]()
        if head.is_asking:
            self._moments = self._moments or _moments(self._run, self._rom)
            option, end = meant(self._moments, self._step, head.all_options())
        reply = (
            head.reply_for(option) if option in page_of(head.all_options(), 0) and option else None
        )
        while self._playback.next_press() and (self._step < end or not head.is_asking):
            self._playback.step(None)
            if (text := look().dialog) and [text] != heard[-1:]:
                heard.append(text)
        if option:
            state = look()
            now = f"Now in {state.map_name} at ({state.x}, {state.y}), {situation(state)}."
            head.note_turn(place, title(option), now, " ".join(heard))
        return reply


def _turns_by_first_step(run: Run) -> dict[int, Entry]:
    """A turn's `from_step` is the end of the one before, which a restore may have followed."""
    restores, found = [entry["step"] for entry in run.log.entries("restore")], {}
    for turn in run.turns():
        calls = (each["step"] for each in turn["events"] if each["kind"] == "call")
        first = max(turn["from_step"], *calls, *(s for s in restores if s < turn["step"]), 0)
        if first < turn["step"]:
            found[first] = turn
    return found


def _moments(run: Run, rom: StrPath | None) -> list[Moment]:
    with open_replay(run, rom, _ENV_ARGS) as replay:
        playback, found = Playback(replay), []
        playback.reset()
        while True:
            press = playback.next_press()
            button = press.buttons if press and playback.is_decision else None
            found.append(Moment.of(replay.env.game_state(), button))
            if replay.step == run.steps:
                return found
            playback.step(None) if press else playback.reset()
