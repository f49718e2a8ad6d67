"""The providers, by the prefix that a user types."""

from pokegym import plugins
from pokegym.config.variables import MODEL, variables
from pokegym.errors import UsageError
from pokegym.policies.llm.provider import Provider
from pokegym.policies.llm.settings import Settings

PROVIDERS = {
    "openai": "responses:OpenAI",
    "anthropic": "messages:Anthropic",
    "gemini": "chat:Gemini",
    "openrouter": "chat:OpenRouter",
    "compatible": "chat:Compatible",
    "jev": "jev:Jev",
    "hf": "local:Local",
    "stand-in": "uniform:Uniform",
}
ONLY_WEIGH = "jev", "stand-in"  # whose `probabilities_from` is "native"


def find_provider(prefix: str, model: str, settings: Settings) -> Provider:
    """Makes a provider, which loads and sends nothing yet. `custom` takes `module:Class`."""
    if prefix != "custom" and prefix not in PROVIDERS:
        raise UsageError.unknown("provider", prefix, [*PROVIDERS, "custom"])
    if not (model := model or variables().get(MODEL, "")):
        raise UsageError(f"Name a model, as in {prefix}:MODEL, or set {MODEL}.")
    kind = plugins.resolve(model if prefix == "custom" else f"{__name__}.{PROVIDERS[prefix]}")
    if not (isinstance(kind, type) and issubclass(kind, Provider)):
        raise UsageError(f"{model!r} is not a subclass of pokegym.policies.llm.Provider.")
    return kind(model, settings)
