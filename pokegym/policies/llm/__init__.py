"""What a provider of your own is written with. `pokegym.runs.find_policy` makes it a policy."""

from pokegym.policies.llm.provider import Answer, Provider, ProviderError, Request, Usage

__all__ = ["Answer", "Provider", "ProviderError", "Request", "Usage"]
