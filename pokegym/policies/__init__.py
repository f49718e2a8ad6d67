"""Policies behind one protocol. Importing this package loads no torch and no provider's SDK."""

from pokegym.policies.protocol import Capped, Journal, Note, Policy, Profile

__all__ = ["Capped", "Journal", "Note", "Policy", "Profile"]
