"""Training data and tools for the HTML table model."""
