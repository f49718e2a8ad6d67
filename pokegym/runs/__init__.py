"""Runs as evidence: recording, replay, supervision, evaluation and reports."""
