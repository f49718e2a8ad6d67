"""The playthroughs on disk, and the active one as it is played on the game's thread."""
