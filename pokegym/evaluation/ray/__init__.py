"""Evaluating on a Ray cluster."""
