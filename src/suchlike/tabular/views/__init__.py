"""A table as markup, or as a data frame."""
