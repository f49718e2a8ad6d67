"""From memory to a `GameState`: one folder for each family of games."""
