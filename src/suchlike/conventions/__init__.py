"""A column of printed text into numbers or dates, by the one convention that fits all its values."""
