"""Envs in worker processes, for any core and any code of the user's."""
