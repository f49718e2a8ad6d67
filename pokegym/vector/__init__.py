"""Many envs at once, on threads or in processes. `gym.make_vec` is the usual way in."""

import lazy_loader

# The public names are in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
