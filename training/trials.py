"""Trials: any row of a case as the example, with any subset of its fields."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.records.costs import Networks
from suchlike.records.edits.starts import Starts, support_of
from suchlike.records.template import Drafter, Node, stretches_of
from suchlike.records.values import Speller
from training.cases import Case, Labelled
from training.truth import Spans

_WINDOW_WORDS = 3500  # around the example: a trial on more teaches nothing new
_ALL_FIELDS = 0.6  # the share of trials that type every field
_FULLEST = 0.7  # the share whose example is one of the fullest rows
_ON_SIBLING = 0.45  # the share that match on the sibling, where there is one


@dataclass
class Trial:
    case: Case
    reading: Spans
    target: Labelled
    window: range  # the target's words that take part
    seed: int
    fold: int  # the networks that judge this trial are fitted to the other fold
    nodes: list[Node] = field(default_factory=list)
    candidates: list[tuple[Ints, Floats]] = field(default_factory=list)  # words and log odds, for each node

    @property
    def source(self) -> Labelled:
        return self.case.labelled[0]

    @property
    def example(self) -> dict[str, str]:
        graph = self.source.scene.graph
        speller = Speller(graph)
        return {name: speller.text(stretches_of(graph, span)) for name, span in self.reading.items()}

    @property
    def drafter(self) -> Drafter:
        return Drafter(self.source.scene.traits, self.reading, frozenset(filter(self.source.slides, self.reading)))

    @property
    def records(self) -> list[Spans]:
        """The target's records inside the window, with only the typed fields."""
        inside = (each for each in self.target.records if max(span[0] for span in each.values()) in self.window)
        return [{name: span for name, span in record.items() if name in self.reading} for record in inside]

    def fields(self) -> list[Starts]:
        fields = []
        for node, (words, odds) in zip(self.nodes, self.candidates, strict=True):
            fields.append(Starts(self.target.scene, node, words))
            fields[-1].odds = odds
        return fields

    def judged(self, networks: Networks) -> list[Starts]:
        """The fields after the second round."""
        fields = self.fields()
        support = support_of(fields)
        for each in fields:
            each.judge(networks["second"](each.second_features(support)))
        return fields

    def labels(self, name: str, words: Ints) -> tuple[Flags, Flags]:
        """Which words start a field, and which are known either way. A repeat of a shared heading does too."""
        traits, spans = self.target.scene.traits, self.target.spans(name)
        starts = np.array(list(spans), np.intp)
        right = np.isin(words, starts)
        if len(spans) < 0.9 * sum(name in record for record in self.target.records):
            texts = traits.graph.words.text
            printed = {tuple(texts[list(span)].tolist()) for span in spans.values()}
            lengths = {len(each) for each in printed}
            alike = np.isin(traits["style"][words], traits["style"][starts]) & np.isin(texts[words], texts[starts])
            alike &= np.isin(np.rint(traits["x0"][words] / 6), np.rint(traits["x0"][starts] / 6))
            for at in np.flatnonzero(alike & ~right):
                right[at] = any(tuple(texts[words[at] : words[at] + length].tolist()) in printed for length in lengths)
        return right, right | ~np.isin(words, self.target.unsure)


def draw_trials(case: Case, count: int, fold: int, rng: np.random.Generator) -> Iterator[Trial]:
    source = case.labelled[0]
    sizes = np.array([len(record) for record in source.records])
    keys = [name for name in case.truths[0].rows[0] if len(source.spans(name)) >= 0.97 * len(source.records)]
    for _ in range(count):
        pool = np.flatnonzero(sizes == sizes.max()) if rng.random() < _FULLEST else np.arange(len(sizes))
        reading = source.records[rng.choice(pool)]
        # With only some of its fields, a cell of a cross-table is no longer told from an ordinary row.
        if (
            rng.random() > _ALL_FIELDS
            and not any(map(source.slides, reading))
            and (own := [name for name in keys if name in reading])
        ):
            key, share = rng.choice(own), rng.uniform(0.2, 0.8)
            reading = {name: span for name, span in reading.items() if name == key or rng.random() < share}
        target = case.labelled[-1] if rng.random() < _ON_SIBLING else source
        example = reading if target is source else target.records[rng.integers(len(target.records))]
        starts = [span[0] for span in example.values()]
        page = target.scene.graph.words.page
        first = page[max(min(*starts, max(starts) - _WINDOW_WORDS // 2), 0)]
        last = page[min(max(max(starts) + _WINDOW_WORDS // 2, _WINDOW_WORDS), len(page) - 1)]
        window = range(*np.searchsorted(page, [first, last + 1]).tolist())
        yield Trial(case, reading, target, window, int(rng.integers(1 << 31)), fold)
