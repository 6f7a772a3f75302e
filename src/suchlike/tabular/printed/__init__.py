"""The tables that a PDF prints."""
