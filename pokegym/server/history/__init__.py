"""Looking at runs, live or past. None of it waits for the game's thread."""
