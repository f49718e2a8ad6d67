"""Route planning, and the overworld skills that use it."""
