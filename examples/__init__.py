"""The sample report, and the script that makes it."""
