"""A fine-tuning's folder as a policy."""

from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from pokegym import trust
from pokegym.config.record import FORMAT_VERSION, FreeValues, Natural, Record
from pokegym.errors import StateError
from pokegym.policies.llm.policy import LLMPolicy
from pokegym.policies.llm.providers.local import Local
from pokegym.policies.llm.settings import Settings

METADATA_FILE, TEMPLATE_FILE = "model.json", "template.jinja"
# The settings that shape the prompt or the choice. The others are of the machine, or of a server.
KEPT_SETTINGS = {
    *("head", "skills", "navigation", "pick", "forecast", "hints", "system", "temperature"),
    *("max_tokens", "context", "history", "prompt_tokens", "fallback_after", "extra_body"),
}


class Finetuned(Record):
    """The content of `model.json`."""

    MAX_BYTES: ClassVar[int] = 1 << 20

    format: int = FORMAT_VERSION
    name: str  # its row in a table
    model: str  # the one that was tuned: a name on the Hugging Face Hub, or a folder
    adapter: str = Field(pattern=r"^adapter-[a-z]{1,20}$")  # the subfolder with the LoRA weights
    env: str
    env_args: FreeValues
    policy_args: FreeValues
    has_template: bool
    aids: tuple[str, ...]
    training_seed: Natural
    recipe: str  # a hash of its config without the seed


def load_finetuned(folder: Path, /, **policy_args: Any) -> LLMPolicy:
    """Returns a folder's policy. The arguments override the settings that it was tuned with."""
    stored = Finetuned.read(path := folder / METADATA_FILE)
    trust.check({"policies": [f"hf:{stored.model}"]}, path)
    if other := stored.policy_args.keys() - KEPT_SETTINGS:
        raise StateError(f"{path} is damaged: it has the setting {min(other)!r:.60}.")
    own = {"template": str(folder / TEMPLATE_FILE)} if stored.has_template else {}
    settings = Settings.read({"summaries": "plain"} | stored.policy_args | own | policy_args)
    provider = Local(stored.model, settings)
    provider.adapter = folder / stored.adapter
    policy = LLMPolicy(provider)
    policy.profile = replace(
        policy.profile,
        name=stored.name,
        aids=(*policy.profile.aids, *stored.aids),
        settings={**policy.profile.settings, "recipe": stored.recipe},
        env_id=stored.env,
        task_args=stored.env_args,
        training_seed=stored.training_seed,
    )
    return policy
