"""Bytes into words and rules on pages."""
