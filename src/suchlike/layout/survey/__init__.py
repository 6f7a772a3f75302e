"""What each piece of a page is, and which pieces belong together."""
