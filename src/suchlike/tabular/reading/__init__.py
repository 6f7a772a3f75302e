"""A grid and its attribute lines into pairs and records."""
