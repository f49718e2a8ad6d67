"""Formats that all third-generation games share."""
