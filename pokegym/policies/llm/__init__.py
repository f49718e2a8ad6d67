"""Language models as policies. A provider's SDK is imported only when it is used."""

from pokegym.policies.llm.policy import LLMPolicy, make
from pokegym.policies.llm.provider import Answer, Provider, ProviderError, Request, Usage
from pokegym.policies.llm.settings import Settings

__all__ = [
    "Answer",
    "LLMPolicy",
    "Provider",
    "ProviderError",
    "Request",
    "Settings",
    "Usage",
    "make",
]
