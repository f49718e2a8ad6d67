"""The files of a training."""
