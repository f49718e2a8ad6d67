"""The classes for writing your own provider. Use one as `--policy custom:module:Class`."""

from pokegym.policies.llm.provider import Answer, Provider, ProviderError, Request, Usage

__all__ = ["Answer", "Provider", "ProviderError", "Request", "Usage"]
