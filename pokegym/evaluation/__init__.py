"""Playing many episodes, and reporting and comparing their scores."""
