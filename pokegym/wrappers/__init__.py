"""Other views of the same env: skills, options, and pictures of the map."""
