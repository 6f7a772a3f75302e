"""Fitting the networks that doubt records."""
