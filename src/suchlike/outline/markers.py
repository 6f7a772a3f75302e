"""How list items, numbered headings, captions and footnotes begin, and how sentences end."""

import re

BULLETS = "•◦▪▫‣⁃∙·●○■□◆◇❖►▶▸➢➤➔→✓✔☐☑☒\ue000-\uf8ff"
CHECKS = tuple("✓✔☐☑☒")  # bullets that say something
LONGEST_MARK = 4  # characters of the mark of a footnote
_NUMBER = r"(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})"
_ORDINAL = rf"\({_NUMBER}\)|{_NUMBER}[.)]|\[\d{{1,3}}\]|[①-⑳]"
_SECTION = r"(?:\d{1,3}|[A-Z])(?:\.\d{1,3})+\.?"

BULLET = re.compile(rf"[{BULLETS}] *(?=\S)")
DASH = re.compile(r"[-–—*] +(?=\S)")
ORDINAL = re.compile(rf"({_ORDINAL}) +(?=\S)")
LONE_MARKER = re.compile(rf"[-–—*†‡§o\ufffd{BULLETS}]|{_ORDINAL}|{_SECTION}|\d{{1,2}}")
SECTION = re.compile(rf"({_SECTION}|\d{{1,2}}\.?|[A-Z]\.|[IVX]{{1,5}}\.) +(?=\S)")
NOTE_MARK = re.compile(r"(\d{1,3}(?=[ .)])|[*†‡§¶]{1,3})[.)]? *")
CAPTION = re.compile(
    r"(?:(?P<table>tab(?:le|elle|leau|la|el|ella|\.)|表)|fig(?:ure|ura|\.)?|exhibit|chart|graph|abb(?:ildung|\.)|図|图)"
    r" ?(?-i:[A-Z]{0,2}[-.]?\d+(?:[-–.]\d+)*[a-z]?|[IVX]+|[A-Z])(?:[.:：](?!\d)|$|,? +(?-i:(?![a-z]))| ?[-–—](?!\d))",
    re.IGNORECASE,
)
_CLOSERS = "\"'”’»)]」』"
_STOPS = tuple(".!?。！？")


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def section_depth(text: str) -> int:
    """3 for a text that starts with `2.1.4`, and 0 if it starts with no such number."""
    found = SECTION.match(text)
    return found[1].removesuffix(".").removesuffix(".0").count(".") + 1 if found else 0
