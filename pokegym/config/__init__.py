"""Reading and checking YAML files, flags and `.env` files."""
