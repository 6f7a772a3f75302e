"""What each term tells of the cell and the table that hold it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple, Self

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, intern, spread
from suchlike.attributes.terms import Terms

# A term's weights are the shares of its uses: in attributes (equation 1), in layout tables, and, of those in an
# attribute row, over an attribute column. The last says how well it is known. Little evidence leaves them as here.
UNKNOWN = (0.2, 0.3, 0.3, 0.0)
ATTRIBUTE, KNOWN = 0, 3
VALUE, LABEL, LAYOUT, HEADING, KEYED_HEADING = range(5)  # a cell's role
_LONGEST_TERM = 20  # characters: a longer phrase is a sentence
_FEWEST_USES = 2  # as an attribute, of a term that only one site has


class Uses(NamedTuple):
    """Where some terms stood."""

    terms: Terms
    owner: Ints  # the text of each cell
    site: Ints  # of each cell
    role: Ints


@dataclass(frozen=True)
class Lexicon:
    terms: list[str]
    weights: Floats  # a row for each term, from 0 to 1

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.terms, range(1, len(self.terms) + 1), strict=True))

    @cached_property
    def _centred(self) -> Floats:
        centred: Floats = np.subtract(np.vstack([UNKNOWN, self.weights]), UNKNOWN, dtype=np.float32)
        return centred

    def look_up(self, terms: list[str]) -> Floats:
        """How far each term's weights lie from those of an unknown one."""
        return self._centred.take(np.fromiter(map(self._rows.get, terms, repeat(0)), np.intp, len(terms)), axis=0)

    def of_texts(self, found: Terms, count: int) -> Floats:
        """For each text: the means of its terms' weights (equation 2), and its last term's weight as an attribute."""
        weights, result = self.look_up(found.terms), np.zeros((count, len(UNKNOWN) + 1), np.float32)
        for column in range(len(UNKNOWN)):
            result[:, column] = np.bincount(found.owner, weights[:, column], count)
        result /= np.maximum(np.bincount(found.owner, minlength=count), 1)[:, None]
        result[found.owner, -1] = weights[:, ATTRIBUTE]
        return result


@dataclass(frozen=True)
class Counts:
    """How often each site uses each term in each role."""

    terms: list[str]
    term: Ints
    site: Ints
    counts: Floats

    @classmethod
    def of(cls, all_uses: Iterable[Uses]) -> Self:
        known: dict[str, int] = {}
        keys = []
        for (terms, owner), texts, site, role in all_uses:
            cell, at = spread(np.searchsorted(owner, texts), np.searchsorted(owner, texts, "right"))
            keys.append((intern(terms, known)[at].astype(np.int64) << 32 | site[cell]) << 3 | role[cell])
        triples, tallies = np.unique(np.concatenate(keys), return_counts=True)
        pairs, pair = np.unique(triples >> 3, return_inverse=True)
        counts = np.zeros((len(pairs), KEYED_HEADING + 1))
        counts[pair, triples & 7] = tallies
        return cls(list(known), pairs >> 32, pairs & 0xFFFFFFFF, counts)

    def lexicon(self, counted: Flags, public: Flags) -> Lexicon:
        """From some of the sites. A term that only one of them uses is left out, unless that site is `public`.

        A site's voice grows with the logarithm of its uses, so that a large one does not drown the others.
        """
        kept = counted[self.site]
        term, counts, size = self.term[kept], self.counts[kept], len(self.terms)
        uses = counts.sum(axis=1)
        voices = (np.bincount(term, each * np.log2(1 + uses) / uses, size) for each in counts.T)
        value, label, layout, heading, keyed = voices
        attribute = label + heading + keyed
        known = value + attribute + layout
        weights = np.column_stack(
            [
                (attribute + UNKNOWN[0]) / (attribute + value + 1),
                (layout + UNKNOWN[1]) / (known + 1),
                (keyed + UNKNOWN[2]) / (keyed + heading + 1),
                known / (known + 4),
            ]
        )
        witnesses = np.bincount(
            term, 1 + (public[self.site[kept]] & (uses - counts[:, VALUE] - counts[:, LAYOUT] >= _FEWEST_USES)), size
        )
        plain = [len(each) <= _LONGEST_TERM for each in self.terms]
        chosen = np.flatnonzero((witnesses > 1) & np.array(plain, bool))
        return Lexicon([self.terms[at] for at in chosen], weights[chosen].astype(np.float32))
