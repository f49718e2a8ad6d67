"""Every route against its OpenAPI document."""

import os
import re
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.server.helpers import leave_bedroom, verified

CHECKS = (
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
)
EXAMPLES = int(os.environ.get("POKEGYM_FUZZ_EXAMPLES", 6))  # for each route, valid and not


@pytest.mark.slow
def test_schemathesis_finds_no_5xx(server):
    leave_bedroom(server)
    server.post("/api/turns", summary="Left", picture=True)
    first = server.get("/api/dashboard/live")["playthrough"]
    real = {"run": first["run"], "id": first["id"], "step": 3, "number": 1, "name": "goto"}
    schema = schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = {}

    def fuzz(operation, mode):
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            derandomize=True,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode))
        def attempt(case):
            # Made-up ids would never get past the look-up, so most requests have real ones.
            seen = statuses.setdefault(operation.label, [])
            keys = case.path_parameters.keys() & ((), ("run", "id"), real)[min(len(seen) % 4, 2)]
            case.path_parameters.update({key: real[key] for key in keys})
            seen.append(case.call_and_validate(checks=CHECKS, timeout=120).status_code)

        with suppress(Unsatisfiable):  # a route that takes nothing has no invalid request
            attempt()

    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        for mode in GenerationMode:
            fuzz(operation, mode)
    assert len(statuses) == len(operations) > 45
    assert sum(200 in seen for seen in statuses.values()) > 40
    for folder in server.folder.glob("*/run"):
        verified(folder)


def test_the_reference_lists_every_route_and_asks_no_other_host(server):
    page = server.http.get("/api/docs").text
    assert all(f"{path}</code>" in page for path in server.get("/api/openapi.json")["paths"])
    for link in re.findall(r'(?:href|src)="([^#][^"]*)"', page):
        assert link.startswith("/") and server.http.get(link).status_code == 200
