"""A run as a web page, a video, pictures or arrays."""
