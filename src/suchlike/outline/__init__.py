"""Fragments and tables into a logical document."""
