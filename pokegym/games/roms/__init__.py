"""Finding, identifying and importing ROMs."""
