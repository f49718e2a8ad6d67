import pytest


@pytest.fixture
def head(make):
    """Returns `head(kind, env_args, seed, **keywords)`, outside the practice game's house."""

    def begin(kind, env_args=None, seed=0, **keywords):
        own = {"start": "exit-house", "obs_type": "ram", "stall_steps": None}
        wrapper = kind(make(**own | (env_args or {})), **keywords)
        wrapper.reset(seed=seed)
        return wrapper

    return begin
