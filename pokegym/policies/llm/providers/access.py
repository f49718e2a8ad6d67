"""Choosing a provider's base URL and API key, so that no key reaches the wrong server."""

import os
from dataclasses import dataclass, field

from pokegym.config.variables import ADDRESS, file_variables, variables
from pokegym.errors import UsageError
from pokegym.policies.llm.settings import plain_url


@dataclass(frozen=True)
class Credentials:
    """A provider's address and key.

    Attributes:
        url: The base URL.
        key: The key, which may be empty.
        from_file: Whether the .env file chose the address. Nothing of the environment goes there.
    """

    url: str
    key: str = field(repr=False)
    from_file: bool = False


def find_credentials(
    name: str, key_variable: str, default_url: str | None, given: str | None
) -> Credentials:
    """Returns the provider's own address, or one that whoever gave the key gave for this provider.

    Args:
        name: The provider's prefix.
        key_variable: The variable that holds its key.
        default_url: Its own address, if it has one.
        given: The address among its policy's arguments.
    """
    found, own = variables(), f"{name.upper()}_BASE_URL"
    key = found.get(key_variable, "").strip()
    if given:
        return Credentials(given, key)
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
    return Credentials(url, key, from_file)
