"""The one env class, and the parts of its observation."""
