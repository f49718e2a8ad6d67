"""The native core: the C engine in `engine/`, and what builds and drives it."""
