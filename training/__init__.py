"""Fits the edit costs that suchlike ships. It is no part of the installed package."""
