"""Reasons to check records: odd values, text that no match took, and layouts that have drifted."""
