"""Example files, as people, spreadsheets and scripts save them."""
