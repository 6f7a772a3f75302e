"""What each network learns from a trial: the features of its decisions, with the right answers."""
