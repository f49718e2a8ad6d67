"""What to do in a game: tasks, progress, rewards, the guide and the start states that it makes."""
