"""Formats that all first-generation games share. `at` is one game's module of addresses."""
