"""Fitting the network that surveys pages."""
