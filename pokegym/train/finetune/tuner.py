"""A fine-tuning in its folder: the stages in turn, resuming, and the final test."""

import json
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast

from pokegym import trust
from pokegym.errors import PokegymError, UsageError, needs_extra
from pokegym.evaluation.config import Evaluation, PolicyEntry
from pokegym.evaluation.evaluate import episode_folder, evaluate, failure
from pokegym.evaluation.history import TEST
from pokegym.evaluation.report import Report
from pokegym.evaluation.tensorboard import write_board
from pokegym.files import read_file, replacing, user_path, write_file
from pokegym.policies.llm.finetuned import METADATA_FILE, TEMPLATE_FILE, Finetuned
from pokegym.policies.llm.policy import LLMPolicy
from pokegym.policies.llm.providers.local import Local
from pokegym.recording.attach import attached
from pokegym.recording.format.run import Run
from pokegym.recording.lock import own_folder
from pokegym.train.finetune import data, stages
from pokegym.train.finetune.config import MAY_CHANGE, Finetuning
from pokegym.train.finetune.rollouts import Rollouts
from pokegym.train.imitation.demonstrations import unseen_seed
from pokegym.train.sections import GUIDE
from pokegym.train.signals import stop_signals
from pokegym.train.storage.folder import CONFIG, TENSORBOARD, read_values
from pokegym.wrappers.heads import Head
from pokegym.wrappers.heads.template import MAX_BYTES

with needs_extra("finetune"):
    import peft
    import torch
    from safetensors.torch import load_file
    from torch.utils.tensorboard import SummaryWriter

DATA = "data.jsonl"

OnProgress = Callable[[str, int, int, dict[str, float]], None]  # a stage, and `Stage.report`'s


def saved_values(folder: Path) -> dict[str, Any]:
    """Returns the config of the fine-tuning in a folder, if the user trusts what it names."""
    if not (path := folder / CONFIG).is_file() or "model" not in (values := read_values(path)):
        raise UsageError(f"{folder} holds no fine-tuning to resume.")
    trust.check(_references(Finetuning.with_defaults(values, path)), path)
    return values


def finetune(
    config: Finetuning, folder: Path, *, resume: bool = False, on_progress: OnProgress
) -> Report | None:
    """Runs the stages that are not finished, and returns the test's report.

    Raises:
        KeyboardInterrupt: After Ctrl-C or SIGTERM, once the checkpoint is written.
    """
    template = config.policy_args.get("template")
    if template and resume:  # the one that it began with
        template = str(folder / TEMPLATE_FILE)
    model = Local(config.model, config.settings(template=template, temperature=1.0))
    runs = data.recorded_runs(config)
    with ExitStack() as stack:
        policy = cast(
            LLMPolicy,
            stack.enter_context(attached(LLMPolicy(model), config.env, **config.env_args)),
        )
        policy.check()  # a bad env or model leaves no folder
        stack.enter_context(own_folder(folder, CONFIG))
        _claim(config, folder, resume)
        if template and not resume:
            write_file(
                folder / TEMPLATE_FILE, read_file(user_path(template), MAX_BYTES, UsageError)
            )
        write_file(folder / CONFIG, config.to_yaml().encode())
        _Tuner(config, folder, policy, on_progress).run()
    if not config.test_episodes:
        return None
    with own_folder(folder, CONFIG):
        return _test(config, folder, unseen_seed(runs, config.test_episodes))


class _Tuner:
    def __init__(
        self, config: Finetuning, folder: Path, policy: LLMPolicy, on_progress: OnProgress
    ) -> None:
        self._config, self._folder, self._policy = config, folder, policy
        self._on_progress = on_progress
        torch.manual_seed(config.seed)
        network, self._tokenizer = cast(Local, policy.provider).parts()
        try:
            lora = peft.LoraConfig(task_type="CAUSAL_LM", **dict(config.lora))
            self._network = peft.get_peft_model(network, lora)
        except ValueError as error:
            raise UsageError(f"lora does not fit {config.model}: {error}") from None

    def run(self) -> None:
        for name in self._config.stages:
            if (adapter := self._folder / f"adapter-{name}").is_dir():
                weights = load_file(adapter / "adapter_model.safetensors")
                peft.set_peft_model_state_dict(self._network, weights)
            else:
                self._train(name)
                with replacing(adapter) as new:
                    self._network.save_pretrained(str(new), selected_adapters=["default"])
            self._metadata(name).write(self._folder / METADATA_FILE)
            shutil.rmtree(self._folder / f"checkpoints-{name}", ignore_errors=True)

    def _train(self, name: str) -> None:
        def report(updates: int, total: int, metrics: dict[str, float]) -> None:
            for tag, value in metrics.items():
                board.add_scalar(f"{name}/{tag}", value, updates)
            self._on_progress(name, updates, total, metrics)

        config, checkpoints = self._config, self._folder / f"checkpoints-{name}"
        rows = self._rows() if name == "sft" else []
        with SummaryWriter(str(self._folder / TENSORBOARD)) as board, stop_signals() as stop:
            stage = stages.Stage(config, self._network, self._tokenizer, checkpoints, stop, report)
            if name == "sft" and config.sft:
                stages.supervise(stage, config.sft, rows)
            elif config.grpo:
                stages.reinforce(
                    stage, config.grpo, Rollouts(self._policy, config.grpo, config.seed)
                )

    def _rows(self) -> list[Any]:
        """They are kept, so that a resume goes on with the same."""
        if not (path := self._folder / DATA).is_file():
            settings = self._policy.provider.settings.model_dump(exclude={"device"})
            rows = data.collect(self._config, cast(Head, self._policy.env), settings)
            write_file(path, "".join(f"{json.dumps(row)}\n" for row in rows).encode())
        return list(data.read_rows(path))

    def _metadata(self, last: str) -> Finetuned:
        config = self._config
        done = config.stages[: config.stages.index(last) + 1]
        sources = set(config.sft.data if config.sft else ())
        aids = {
            "guide's demonstrations": GUIDE in sources,
            "recorded demonstrations": sources - {GUIDE},
            "training with restores": "grpo" in done,
        }
        default = f"{Path(config.model).name} + {' + '.join(done).upper()}"
        return Finetuned(
            name=config.name if config.name and done == config.stages else default,
            model=config.model,
            adapter=f"adapter-{last}",
            env=config.env,
            env_args=config.env_args,
            policy_args={k: v for k, v in config.policy_args.items() if k != "template"},
            has_template=bool(config.policy_args.get("template")),
            aids=tuple(filter(aids.get, aids)),
            training_seed=config.seed,
            recipe=config.recipe(self._policy.profile.settings.get("template", "")),
        )


def _references(config: Finetuning) -> dict[str, Any]:
    sources = config.sft.data if config.sft else ()
    return {"policies": [f"hf:{config.model}"], "env_args": config.env_args, "data": sources}


def _claim(config: Finetuning, folder: Path, resume: bool) -> None:
    if resume:
        saved = Finetuning.with_defaults(read_values(folder / CONFIG), folder / CONFIG)
        for key, value in saved:
            if key not in MAY_CHANGE and value != getattr(config, key):
                raise UsageError(f"{folder} began with another {key}; it cannot resume with this.")
    elif (folder / CONFIG).exists():
        raise UsageError(f"{folder} is in use already. Add --resume, or use another folder.")
    trust.remember(_references(config))


def _test(config: Finetuning, folder: Path, seed: int) -> Report:
    """The folder of its episodes is an evaluation like any other, so it resumes too."""
    own = {"device": config.device} if config.device else {}
    name = str(folder) if len(folder.parts) > 1 else f"./{folder}"
    evaluation = Evaluation(
        env=config.env,
        env_args=config.env_args,
        policies=[PolicyEntry(policy=name, policy_args=own)],
        episodes=config.test_episodes,
        seed=seed,
        max_turns=config.test_turns,
    )
    report = evaluate(evaluation, folder / TEST, workers=1)
    if report.failed:
        raise PokegymError(f"{failure(report, folder / TEST)} Then test again with --resume.")
    run = Run(episode_folder(folder / TEST, report.best.seed))
    write_board(folder / TENSORBOARD, report, run=run, rom=config.env_args.get("rom"))
    return report
