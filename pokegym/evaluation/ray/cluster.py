"""Starting or joining Ray, and checking that its nodes can play."""

import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock
from urllib.parse import urlsplit

from pokegym.cpus import usable_cpus
from pokegym.errors import PokegymError, SetupError, UsageError, needs_extra

with needs_extra("rllib"):
    import ray
    from ray._private import node, ray_constants
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

LOCAL = "local"  # the address of a Ray that is started for one command

_STORE_BYTES = 1 << 30  # of a local object store; Ray's own default is 30% of the memory
_CONNECT_SECONDS = 5  # Ray itself would go on trying for minutes


@contextmanager
def on_this_machine() -> Iterator[None]:
    """Makes a Ray that starts within the block listen on loopback alone, and call nobody.

    Even with usage statistics and the dashboard off, Ray's API server asks the clouds' metadata
    services where it is running. Nothing switches that off, so the server is not started.
    That takes private parts of Ray: its version is bounded, and a missing part raises at once.
    """
    variables = {
        ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0",  # or it looks for its outside address
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_worker_niceness": "0",  # at Ray's 15, any other busy program starves the envs
    }
    with (
        mock.patch.dict(os.environ, variables),
        mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        mock.patch.object(node.Node, "start_api_server"),
    ):
        yield


@contextmanager
def connected(address: str | None) -> Iterator[None]:
    """Joins the cluster at an address, or starts a local Ray. A running connection is kept."""
    if ray.is_initialized():
        yield
        return
    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    try:
        if address is None or address == LOCAL:
            with on_this_machine():
                sizes = {"num_cpus": usable_cpus(), "object_store_memory": _STORE_BYTES}
                ray.init(LOCAL, include_dashboard=False, **sizes, **quiet)
                yield
        else:
            try:
                _check_reachable(address)
                ray.init(address, **quiet)
            except (OSError, RuntimeError) as error:
                cause = str(error).partition("\n")[0]
                raise SetupError(f"Cannot join the Ray cluster at {address}: {cause}") from None
            yield
    finally:
        ray.shutdown()


def cpus() -> int:
    """Returns the CPUs of the cluster's living nodes."""
    return int(ray.cluster_resources().get("CPU", 0))


def check_nodes(trial: Callable[[], object]) -> None:
    """Runs a function on each node that has CPUs, so that one that cannot play says so now."""

    def attempt() -> PokegymError | None:
        try:
            trial()
        except PokegymError as error:
            return error
        return None

    nodes = [each for each in ray.nodes() if each["Alive"] and each["Resources"].get("CPU")]
    if not nodes:
        raise SetupError("The Ray cluster has no node with a CPU. Add one with: ray start")
    task = ray.remote(num_cpus=0)(attempt)
    places = (NodeAffinitySchedulingStrategy(each["NodeID"], soft=False) for each in nodes)
    answers = [task.options(scheduling_strategy=place).remote() for place in places]
    for each, answer in zip(nodes, answers, strict=True):
        where = f"On the Ray node {each['NodeManagerHostname']} ({each['NodeManagerAddress']})"
        try:
            error = ray.get(answer)
        except (ray.exceptions.TaskUnschedulableError, ray.exceptions.NodeDiedError):
            continue  # the node is lost, which Ray takes some seconds to notice
        except ray.exceptions.RayError as failure:
            cause = str(failure).strip().splitlines()[-1]
            raise SetupError(
                f"{where}: {cause}\nEach node needs the same pokegym, and your own modules."
            ) from failure
        if error is not None:
            raise type(error)(f"{where}: {error}")


def _check_reachable(address: str) -> None:
    if address == "auto":
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port:
        raise UsageError(f"A Ray address is HOST:PORT, auto or {LOCAL}; not {address!r}.")
    socket.create_connection((host, port), _CONNECT_SECONDS).close()
