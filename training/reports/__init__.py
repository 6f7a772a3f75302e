"""Seeded, made-up reports with their right answers, to train the matcher on."""

from training.reports.case import write_case

__all__ = ["write_case"]
