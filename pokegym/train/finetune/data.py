"""The chats that supervised fine-tuning learns from."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from pokegym.errors import UsageError
from pokegym.files import read_file, user_path
from pokegym.recording.export.chats import Row, chat_row, chats
from pokegym.recording.format.run import Run, find_runs
from pokegym.recording.seeds import training_seed
from pokegym.tasks.guide import OptionGuide
from pokegym.train.finetune.config import Finetuning, Sft
from pokegym.train.sections import GUIDE
from pokegym.wrappers.heads import Head

_MAX_FILE_BYTES = 2 << 30


def recorded_runs(config: Finetuning) -> list[Run]:
    """Returns the runs among a config's data."""
    sources = [user_path(each) for each in (config.sft.data if config.sft else ()) if each != GUIDE]
    return [Run(path) for each in sources if not each.is_file() for path in find_runs(each)]


def collect(config: Finetuning, head: Head, policy_args: dict[str, Any]) -> list[Row]:
    """Returns the distinct rows of all sources, shuffled."""
    plan, rng = cast(Sft, config.sft), random.Random(config.seed)
    files = [user_path(each) for each in plan.data if each != GUIDE and user_path(each).is_file()]
    rows = [row for path in files for row in read_rows(path)]
    rom = config.env_args.get("rom")
    rows += (row for run in recorded_runs(config) for row in chats(run, rom, policy_args))
    for episode in range(plan.guide_episodes if GUIDE in plan.data else 0):
        rows += _play(head, plan, training_seed(config.seed, episode), rng)
    distinct = list({json.dumps(row): row for row in rows}.values())
    if not distinct:
        raise UsageError("What sft.data names holds no turn to learn from.")
    rng.shuffle(distinct)
    return distinct[: plan.max_rows]


def _play(head: Head, plan: Sft, seed: int, rng: random.Random) -> Iterator[Row]:
    """Yields the guide's reply in each turn, and at times takes another option instead."""
    head.reset(seed=seed)
    guide = OptionGuide(head.base.session, starter=plan.starter)
    while head.base.episode.end_reason is None:
        options = head.all_options()
        if (reply := head.reply_for(guide.next_option(options))) is None:
            raise UsageError("The guide needs the skills. With skills=false, learn from runs.")
        if head.is_asking:
            yield chat_row(head, head.chat(), reply)
        other = rng.random() < plan.noise and head.reply_for(rng.choice(options))
        head.step(other or reply)


def read_rows(path: Path) -> Iterator[Row]:
    """Yields the rows of a file of JSON lines."""
    for number, line in enumerate(read_file(path, _MAX_FILE_BYTES, UsageError).splitlines(), 1):
        if line.strip():
            try:
                row = json.loads(line)
                roles = [message["role"] for message in row["messages"]]
            except (ValueError, LookupError, TypeError, RecursionError):
                roles = []
            if len(roles) < 2 or roles[-1] != "assistant":
                raise UsageError(
                    f"{path}, line {number}: a row is a JSON object in UTF-8, whose `messages` "
                    "end with the assistant's."
                )
            yield row
