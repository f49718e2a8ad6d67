"""agents.yaml: the only list of what a request can launch."""

import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field

from pokegym import trust
from pokegym.config.validation import Amount, Count, StrictModel
from pokegym.config.yaml_files import read_yaml
from pokegym.errors import PokegymError, UsageError
from pokegym.evaluation.config import PolicyEntry
from pokegym.evaluation.find_policy import PREFIXES, check_name, known_views
from pokegym.files import StrPath, home, user_path
from pokegym.recording.rules import Budget, SupervisorSetting
from pokegym.server import schemas
from pokegym.server.playthroughs.live_run import POLICY_ENV_ARGS
from pokegym.wrappers.make import VIEWS

FILE_NAMES = ("agents.yaml", "agents.yml")
MAX_AGENTS = 200
PLACEHOLDERS = ("prompt", "prompt_file", "picture", "url", "conversation")
PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")

PRESETS: dict[str, dict[str, Any]] = {
    "hermes": {
        "description": "Hermes Agent, with the model that it is set up for.",
        # With the memory toolset alone it has no terminal, so no command needs approval.
        "command": "hermes chat --quiet --toolsets memory --image {picture} --query {prompt}",
        "resume": "--resume {conversation}",
        "conversation": r"^session_id: (\S+)$",
        "max_turns": 100,  # its model may be a paid one, and the server cannot see the cost
    }
}

_BUILT_IN: dict[str, Any] = {
    "guide": {"policy": "guide", "description": "A script that knows the way through the game."},
    "random": {"policy": "random", "description": "Presses buttons at random."},
    "uniform-choice": {
        "policy": "stand-in:uniform",
        "description": "Draws among the legal options, in a language model's place.",
    },
}
_NAME = re.compile(r"\w[\w .+-]{0,59}(?<! )")
_WHOLE_PROMPT = re.compile(r"(--[\w-]+=)?\{prompt\}")
_SHELL_WORDS = {"|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1"}


def _word(value: object) -> object:
    match value:
        case dict() if list(value.values()) == [None]:  # YAML's reading of a bare {prompt}
            return f"{{{next(iter(value))}}}"
        case str():
            return value
    if type(value) is int:
        return str(value)
    raise ValueError("it should be text, so put it in quotes")


def _split(value: object) -> object:
    if not isinstance(value, str):
        return value
    value = re.sub(r"\\\s*\n|\\ +(?=-)", " ", value)  # a shell's line breaks, which YAML may fold
    if found_mark := re.search(r"[\\\u201c\u201d\u2018\u2019]", value):
        raise ValueError(f"{found_mark[0]} is ambiguous in a line, so write a list of arguments")
    words = shlex.split(value.replace("\xa0", " "))
    if found := _SHELL_WORDS.intersection(words):
        raise ValueError(f"no shell runs it, so {min(found)} belongs in a script")
    return words


def _passable(word: str) -> str:
    if "\0" in word:
        raise ValueError("it should hold no NUL")
    for name in PLACEHOLDER.findall(word):
        if name not in PLACEHOLDERS:
            raise ValueError(f"it should use one of {{{'}, {'.join(PLACEHOLDERS)}}}")
    if "{prompt}" in word and not _WHOLE_PROMPT.fullmatch(word):
        # Inside `sh -c "..."`, what a person or the game said would be run.
        raise ValueError("{prompt} should be a whole argument, or follow --option=")
    return word


def _pattern(text: str) -> str:
    try:
        groups = re.compile(text).groups
    except re.error as error:
        raise ValueError(f"it should be a regular expression ({error})") from None
    if groups != 1:
        raise ValueError("it should have one (group), around the id")
    return text


def _one_line(value: object) -> object:
    return " ".join((value or "").split()) if isinstance(value, str | None) else value


Word = Annotated[str, BeforeValidator(_word), AfterValidator(_passable)]
Words = Annotated[tuple[Word, ...], BeforeValidator(_split)]
Description = Annotated[str, Field(max_length=500), BeforeValidator(_one_line)]


class PolicyAgent(PolicyEntry):
    """One of pokegym's own policies, which plays inside the server."""

    name: str
    description: Description = ""
    budget: Budget = None  # counted from each launch
    max_turns: Count | None = None
    supervisor: SupervisorSetting = None

    def summary(self) -> schemas.ListedAgent:
        """Returns what a viewer may know of it."""
        views = list(VIEWS)
        with suppress(PokegymError):  # a launch says what is wrong
            views = known_views(self.policy, self.policy_args)
        views = [view for view in views if self.env_args.get("view", view) == view]
        description = self.description or self.policy
        return {"name": self.name, "kind": "policy", "description": description, "views": views}

    def check(self, may_import: bool = True) -> None:
        """Rejects what is wrong with it, as far as that shows without making the policy."""
        if fixed := [key for key in self.env_args if key not in POLICY_ENV_ARGS]:
            raise UsageError(
                f"env_args takes only {', '.join(POLICY_ENV_ARGS)}, not {fixed[0]!r}. The "
                "playthrough sets the rest."
            )
        prefix, colon, _ = self.policy.partition(":")
        is_class = colon and prefix not in (*PREFIXES, "blind")
        is_network = (user_path(self.policy) / "policy.json").is_file()  # which would load torch
        if not is_network and (may_import or not is_class):
            check_name(self.policy, self.policy_args)
        if prefix in PREFIXES:
            from pokegym.policies.llm.settings import Settings

            Settings.read(self.policy_args)


class CommandAgent(StrictModel):
    """An outside agent's command line. No shell runs it."""

    name: str
    description: Description = ""
    preset: str | None = None  # the entry of `PRESETS` that gives the other keys' defaults
    command: Annotated[Words, Field(min_length=1)]  # with `PLACEHOLDERS` in braces
    arguments: Words = ()  # added to the command, such as a preset's
    resume: Words = ()  # added once there is a conversation to resume
    # Finds the id in the output.
    conversation: Annotated[str, AfterValidator(_pattern)] | None = None
    timeout: Annotated[Amount, Field(gt=0, le=86_400)] = 300  # seconds for each turn
    max_turns: Count | None = None
    once: bool = False  # whether it starts once and plays by itself, with no time limit

    @classmethod
    def checked(cls, values: Any, source: object = "") -> Self:
        preset = values.get("preset")
        if preset is not None and str(preset) not in PRESETS:
            raise UsageError(f"{source}: {UsageError.unknown('preset', preset, PRESETS)}")
        return super().checked(PRESETS.get(preset, {}) | values, source)

    def summary(self) -> schemas.ListedAgent:
        """Returns what a viewer may know of it. Its arguments may hold a secret."""
        description = self.description or Path(self.command[0]).name
        return {
            "name": self.name,
            "kind": "command",
            "description": description,
            "views": list(VIEWS),
        }

    def check(self) -> None:
        """Rejects keys that do not go together."""
        if not self.command[0] or PLACEHOLDER.search(self.command[0]):
            raise UsageError("command should begin with a program.")
        if "{conversation}" in " ".join(self.command + self.arguments):
            raise UsageError("{conversation} belongs in resume, since the first turn has none.")
        if self.resume and not self.conversation:
            raise UsageError("resume needs conversation, the pattern that finds the id.")
        each_turn = {"timeout", "max_turns", "resume", "conversation"}
        if self.once and (keys := sorted(self.model_fields_set & each_turn)):
            raise UsageError(f"{keys[0]} is for a command that is called each turn, not once.")


Agent = PolicyAgent | CommandAgent


def read_agents(path: StrPath | None = None) -> dict[str, Agent]:
    """Returns the agents of `path`, of a file found, or else the built-in ones, by name."""
    file = _find_file() if path is None else user_path(path)
    if file is None:
        installed = {name: {"preset": name} for name in PRESETS if shutil.which(name)}
        return _agents(_BUILT_IN | installed, "built in")
    values = read_yaml(file)
    if list(values) != ["agents"]:
        other = next((f", not {key!r}" for key in values if key != "agents"), "")
        raise UsageError(f"{file}: The only key at the top is 'agents'{other}.")
    # A file that was only found may be another person's, so nothing is imported until a launch.
    return _agents(values["agents"], file, may_import=path is not None)


def check_address(agent: Agent, path: StrPath | None = None) -> None:
    """Rejects a `base_url` from a file that merely lies in the working folder: it gets a key."""
    file = _find_file() if path is None else None
    if file and file.parent == Path() and isinstance(agent, PolicyAgent):
        chosen = {"policy": agent.policy}
        address = {"policy_args": {"base_url": agent.policy_args.get("base_url")}}
        trust.check({"policies": [chosen | address]}, file, {"policies": [chosen]})


def _find_file() -> Path | None:
    """Returns the agents.yaml of the working folder, or else of the data folder."""
    paths = (folder / name for folder in (Path(), home()) for name in FILE_NAMES)
    return next((path for path in paths if path.exists()), None)


def _agents(entries: object, source: object, may_import: bool = True) -> dict[str, Agent]:
    if not isinstance(entries, dict):
        raise UsageError(f"{source}: Under agents, write each one as `NAME:` and its keys.")
    if len(entries) > MAX_AGENTS:
        raise UsageError(f"{source} lists {len(entries):,} agents; the limit is {MAX_AGENTS}.")
    for name in entries:
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise UsageError(
                f"{source}: {name!r:.70} is no name for an agent. Use up to 60 letters, digits, "
                "spaces and . _ + -, in quotes if it reads as a number or as yes or no."
            )
    return {
        name: _agent(name, v, f"{source}: agents.{name}", may_import) for name, v in entries.items()
    }


def _agent(name: str, values: object, where: str, may_import: bool) -> Agent:
    if isinstance(values, str):
        values = {"policy": values}
    if not isinstance(values, dict):
        raise UsageError(f"{where}: Give it a policy, a command or a preset.")
    known = sorted({*PolicyAgent.model_fields, *CommandAgent.model_fields} - {"name"})
    if unknown := [key for key in values if key not in known]:
        raise UsageError(f"{where}: {UsageError.unknown('key', unknown[0], known)}")
    is_policy = "policy" in values
    if is_policy == ("command" in values or "preset" in values):
        raise UsageError(f"{where}: Give it either a policy, or a command or a preset.")
    kind = PolicyAgent if is_policy else CommandAgent
    if misplaced := [key for key in values if key not in kind.model_fields]:
        owner = "a command" if is_policy else "a policy"
        raise UsageError(f"{where}: {misplaced[0]} is for {owner}.")
    agent = kind.checked(values | {"name": name}, where)
    try:
        agent.check(may_import) if isinstance(agent, PolicyAgent) else agent.check()
    except UsageError as error:
        raise UsageError(f"{where}: {error}") from None
    return agent
