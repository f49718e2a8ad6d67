"""Battle skills and damage estimates."""
