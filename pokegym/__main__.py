"""Makes `python -m pokegym` the `pokegym` command."""

from pokegym.cli import main

if __name__ == "__main__":
    main()
