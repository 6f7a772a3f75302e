"""Values that break the habits of their field."""

from random import Random

from training.reports.words import Words

UNKNOWN = ["TBD", "N/A", "n/a", "None", "Various", "Pending", "unknown", "see note", "Not stated", "Ongoing", "Varies"]


def _odd_text(rng: Random, words: Words, text: str) -> str:
    first, _, rest = text.partition(" ")
    number, phrase = rng.randint(1, rng.choice([9, 99, 2030])), words.phrase(rng, 1, 3)
    ordinal = rng.choice(["1st", "2nd", "3rd", "4th", "21st", "50th"])
    return rng.choice(
        [
            first.rstrip(",.;:"),
            first.rstrip(",.;:").upper()[:5],
            f"{text} {words.phrase(rng, 3, 10)}",
            f"{text} / {words.title(rng, 1, 4)}",
            text.lower(),
            text[:1].lower() + text[1:],
            text.upper(),
            text.rstrip(".") if text.endswith(".") else f"{text}.",
            f"{number} {text}",
            f"{ordinal} {text}",
            f"{text} {number}",
            f"{text} #{number}",
            f"“{text}”",
            f'"{first}" {rest}',
            f"({phrase}) {text}",
            f"[{first}] {rest}",
            f"{text} ({phrase})",
            f"{words.title(rng, 1, 2)}: {text}",
            f"{text} – {phrase}",
            f"{text} & {words.title(rng, 1, 2)}",
            f"{text} ${number:,}.00",
            f"{text} {rng.randint(1, 12)}/{rng.randint(1, 28)}/{rng.randint(10, 25)}",
            text + rng.choice("*†®"),
            rng.choice("*.#") + text,
            str(number),
            rng.choice(UNKNOWN),
        ]
    ).strip()


def _odd_figure(rng: Random, text: str, other: str) -> str:
    return rng.choice(
        [
            rng.choice(UNKNOWN),
            rng.choice(UNKNOWN),
            rng.choice(["<", "~", "> ", "c. "]) + text,
            text + rng.choice(["*", "†", "+", " (a)", " est.", "A", " R"]),
            text + rng.choice([", ", " - ", " / ", " & "]) + other,
            text.replace(",", "").replace("-", " ").strip() or text,
            text.replace("/", "-").lstrip("0") or text,
            text.lower(),
        ]
    )


def odd_value(rng: Random, words: Words, text: str, other: str, *, wordy: bool) -> str:
    """`text` in an unusual form. `other` is a second value of its field."""
    return _odd_text(rng, words, text) if wordy else _odd_figure(rng, text, other)
