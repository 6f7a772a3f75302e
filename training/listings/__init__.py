"""Seeded listing pages with known answers, written as cases like those of the corpus."""
