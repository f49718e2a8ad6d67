"""Go-Explore: finding a way to the goal, and then learning it with a backward curriculum."""
