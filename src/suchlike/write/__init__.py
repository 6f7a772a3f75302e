"""Results into files and pictures."""
