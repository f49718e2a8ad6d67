"""Choosing a provider's base URL and API key, so that no key reaches the wrong server."""

import os

from pokegym.config.variables import ADDRESS, file_variables, variables
from pokegym.errors import UsageError
from pokegym.policies.llm.settings import plain_url


def find_credentials(
    name: str, key_variable: str, default_url: str | None, given: str | None
) -> tuple[str, str, bool]:
    """Returns a provider's base URL, its key, and whether the .env file chose that URL.

    A `given` URL comes first, then one from a variable, then the provider's default.
    """
    found, own = variables(), f"{name.upper()}_BASE_URL"
    key = found.get(key_variable, "").strip()
    if given:
        return given, key, False
    # An address that names no provider is that of the one which has none of its own.
    variable = ADDRESS if default_url is None and ADDRESS in found else own
    if not (url := found.get(variable, default_url)):
        raise UsageError(f"{name} needs --base-url or {own}, such as http://127.0.0.1:8080/v1.")
    try:
        url = plain_url(url)
    except ValueError as error:
        raise UsageError(f"{variable}: {error}.") from None
    from_file = url != default_url and not os.environ.get(variable)
    if from_file and key != file_variables().get(key_variable, "").strip():
        raise UsageError(
            f".env sets {variable}, but {key_variable} comes from the environment, so it is not "
            f"sent there. Set both in the same place, or remove {variable} from .env."
        )
    return url, key, from_file
