"""Raised and lowered figures as plain text."""

import re

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_FIGURES = re.compile(r"\s*[-+−]?\d[\d,) ]*")


def as_script(text: str, *, raised: bool) -> str:
    """Or else 10² would read as 102."""
    return text.translate(_RAISED if raised else _LOWERED) if _FIGURES.fullmatch(text) else text
