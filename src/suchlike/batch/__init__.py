"""Many inputs into one ordered stream of results."""
