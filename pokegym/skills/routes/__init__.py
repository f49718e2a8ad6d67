"""Route planning."""
