"""Playing over HTTP and MCP, and the dashboard.

`serving` starts a server: a `service.Service` behind the routes of `web`. The service holds the
`playthroughs`, the `agents` that play them, and the `history` of runs to look at. `client` and
`mcp` reach a server over HTTP, as the static files of `dashboard` do.
"""

import lazy_loader

# The public names are in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
