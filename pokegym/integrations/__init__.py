"""Adapters for other projects: OpenEnv and Inspect AI. Each needs the extra of its name."""
