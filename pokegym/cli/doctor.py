"""`pokegym doctor`."""

from dataclasses import asdict

import typer

from pokegym.cli.arguments import Json
from pokegym.cli.output import say, show_json
from pokegym.doctor import check_installation


def doctor(as_json: Json = False) -> None:
    """Check ROMs, emulator cores and extras, and say how to fix any problem."""
    findings = check_installation()
    if as_json:
        show_json([asdict(finding) for finding in findings])
    else:
        width = max(len(finding.subject) for finding in findings) + 2
        for finding in findings:
            say(f"{finding.status:8}{finding.subject:{width}}{finding.detail}")
    raise typer.Exit(any(finding.status == "broken" for finding in findings))
