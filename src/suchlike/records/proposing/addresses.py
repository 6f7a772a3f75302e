"""The link and the picture of a record on a web page, which are not among its words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from suchlike.read.document import Document
from suchlike.read.view import View
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.repeats import USUAL, Repeats, weight

_LINKS = ("a@href",)
_PICTURES = ("img@data-src", "img@src")


def addresses(document: Document, repeats: Repeats, fields: Sequence[Item]) -> dict[str, str]:
    """Where the record's weightiest link leads, and its first picture, if other records have others like them."""
    lengths = accumulate((len(page.texts) for page in document.pages), initial=0)
    offsets = dict(zip((page.number for page in document.pages), lengths, strict=False))
    scan = repeats.scan
    places = [offsets[page.number] + at for page in scan.graph.words.pages for at in range(len(page.texts))]
    starts = {places[scan.drawn(item)[0]]: item for item in fields}
    openings = [places[scan.drawn(unit[0])[0]] for unit in repeats.units]
    own = range(max(each for each in openings if each <= min(starts)), places[scan.drawn(fields[-1])[-1]] + 1)
    span = range(min(openings), places[scan.drawn(repeats.units[-1][-1])[-1]] + 1)
    least = max(2, USUAL * len(repeats.units))

    def found(attributes: tuple[str, ...]) -> list[tuple[int, str]]:
        among = [each for each in _addresses(document, attributes) if each[0] in span]
        variety = Counter(role for role, _ in {each[1:] for each in among})
        return [(place, address) for place, role, address in among if place in own and variety[role] >= least]

    # Of the links just before a value, the last is around it. The others are icons.
    links = [(starts[place], address) for place, address in dict(found(_LINKS)).items() if place in starts]
    links.sort(key=lambda pair: (-scan.prominence(pair[0]), -weight(pair[0].text)))
    return {name: each[0][1] for name, each in (("link", links), ("image", found(_PICTURES))) if each}


def _addresses(document: Document, attributes: tuple[str, ...]) -> Iterator[tuple[int, str, str]]:
    """Each with the number of words before it, and its role. A web page's roles are its fonts."""
    printed = {style.font for page in document.pages for style in page.styles}
    place = 0
    for page in document.viewed(View(attributes)).pages:
        words = zip(page.run.tolist(), page.style.tolist(), page.texts, strict=True)
        for (_, style), run in groupby(words, lambda word: word[:2]):
            texts, role = [text for _, _, text in run], page.styles[style].font
            if role in printed:
                place += len(texts)
            else:
                yield place, role, " ".join(texts)
