"""The evidence for each edit, as the features from which the fitted networks give its cost."""
