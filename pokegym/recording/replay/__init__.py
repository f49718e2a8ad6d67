"""Replaying a run's presses, and verifying it."""
