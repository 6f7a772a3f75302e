"""Labelled tables into a lexicon and networks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, intern
from suchlike.attributes.lexicon import HEADING, LAYOUT, VALUE, Counts, Lexicon, Uses
from suchlike.descent import Plan, averaged, fit
from suchlike.network import Network
from suchlike.tabular.features import Cells
from suchlike.tabular.grids import MARKS, Grids
from suchlike.tabular.lines import Lines
from suchlike.tabular.stages import INPUTS, stages
from suchlike.tabular.teaching.samples import Sample, grids_of, without_header_markup

FOLDS = 5
BATCH = 400  # tables that are read together
PLANS = {"rows": Plan((24, 12), 6, 0.1), "cols": Plan((24, 12), 14, 0.2), "kind": Plan((24, 12), 12, 0.1)}
TRUST = {
    "markup": 0.15,
    "published": 0.5,
    "self": 0.4,
    "generated": 2,
}  # the weight of a label of this origin, where any other has 1
DAMPING = 0.25  # a site of n tables weighs as much as n to the power of 0.75
_BODY_ROWS = 6  # sampled from each table, beside its first rows and its attribute rows
_LEADING_ROWS = 4
Step = Callable[[str, int, int], None]  # called with the name of a step, the parts done and the parts in all


class Batch:
    """Tables of one fold."""

    def __init__(self, samples: list[Sample], grids: Grids, weights: Floats, fold: int) -> None:
        self.samples, self.grids, self.weights, self.fold = samples, grids, weights, fold
        # Generated tables are all one site, but no network should go without them.
        self.held_out = FOLDS if samples[0].labels == "generated" else fold
        self.cells = Cells(grids)
        self.data = np.array([sample.kind == "data" for sample in samples])
        self.rows = _labels(self.cells.rows, [sample.attribute_rows for sample in samples])
        self.cols = _labels(self.cells.cols, [sample.attribute_cols for sample in samples])

    def roles(self) -> Ints:
        """For each cell with text: 0 for a value, 1 for an attribute and 2 in a layout table."""
        attribute = (self.rows == 1)[self.cells.rows.of] | (self.cols == 1)[self.cells.cols.of]
        return np.where(self.data[self.grids.table[self.cells.filled]], attribute, LAYOUT)

    def uses(self, sites: dict[str, int]) -> Iterator[Uses]:
        cells, grids, roles = self.cells, self.grids, self.roles()
        site = intern((sample.site for sample in self.samples), sites)
        keyed = np.bincount(cells.cols.table, self.cols == 1, len(grids)) > 0
        judged = np.array([sample.attribute_cols is not None for sample in self.samples])
        headings = ((self.rows == 1) & judged[cells.rows.table])[cells.rows.of]
        roles = np.where(headings, HEADING + keyed[grids.table[cells.filled]], roles)
        of_cell = site[grids.table[cells.filled]]
        yield from (Uses(terms, cells.text, of_cell, roles) for terms in (cells.words, cells.phrases))
        yield from (Uses(cells.classes, looks, of_cell, roles) for looks in grids.cell_classes[cells.filled].T)
        yield Uses(cells.classes, grids.table_classes, site, np.where(self.data, VALUE, LAYOUT))

    def lessons(self, stage: str, rng: np.random.Generator) -> tuple[Ints, Flags, Floats]:
        """Which of a stage's decisions to learn from, their answers and their weights."""
        if stage == "kind":
            chosen = np.flatnonzero(self.cells.rows.count > 0)
            return chosen, self.data[chosen], self.weights[chosen]
        lines, labels = (self.cells.rows, self.rows) if stage == "rows" else (self.cells.cols, self.cols)
        share = np.where((lines.rank < _LEADING_ROWS) | (labels == 1), 1, _BODY_ROWS / lines.count[lines.table])
        chosen = np.flatnonzero((rng.random(len(lines)) < share) & (labels >= 0) & self.data[lines.table])
        return chosen, labels[chosen] == 1, self.weights[lines.table[chosen]] / share[chosen].clip(0.4, 1)


def _labels(lines: Lines, positions: list[list[int] | None]) -> Ints:
    """1 for an attribute line, 0 for another, and -1 where that is unknown."""
    named = [table << 32 | position for table, each in enumerate(positions) for position in each or ()]
    known = np.array([each is not None for each in positions])
    return np.where(known[lines.table], np.isin(lines.table << 32 | lines.position, named), -1)


def batches_of(samples: Sequence[Sample], step: Step) -> list[Batch]:
    """A site stays in one fold, so that each fold's words can be weighed by other sites, as a new site's will be."""
    sizes = Counter((sample.site, sample.labels) for sample in samples)
    folds: list[list[Sample]] = [[] for _ in range(2 * FOLDS)]  # generated tables get batches of their own
    for sample in samples:
        folds[crc32(sample.site.encode(errors="replace")) % FOLDS + FOLDS * (sample.labels == "generated")].append(
            sample
        )
    parts = [(fold, each[at : at + BATCH]) for fold, each in enumerate(folds) for at in range(0, len(each), BATCH)]
    batches = []
    for done, (fold, part) in enumerate(parts):
        step("reading tables", done, len(parts))
        weights = [TRUST.get(each.labels, 1) / sizes[each.site, each.labels] ** DAMPING for each in part]
        if any((grids := grids_of(part)).texts):
            batches.append(Batch(part, grids, np.array(weights), fold % FOLDS))
    return batches


def _disguised(batch: Batch, rng: np.random.Generator) -> Iterator[Batch]:
    """The tables again as other authors might write them: without `th`, and with little or no style."""
    marked = np.flatnonzero(np.bincount(batch.grids.table, batch.grids.marks[:, MARKS.index("th")]))
    samples = [without_header_markup(batch.samples[at]) for at in marked]
    if samples and any((grids := grids_of(samples)).texts):
        yield Batch(samples, grids, batch.weights[marked], batch.fold)
    grids = batch.grids
    kept = np.isin(MARKS, ("link", "all_link", "images", "fields", "choices", "tables", "blocks"))
    marks, bold = grids.marks * kept, grids.marks[:, [MARKS.index("bold"), MARKS.index("th")]].max(axis=1)
    marks[:, MARKS.index("bold")] = bold = bold * (rng.random(len(grids)) < 0.5)[grids.table]
    plain = replace(
        grids,
        marks=marks.astype(np.float32),
        styles=np.column_stack([np.zeros(len(bold)), bold > 0]).astype(np.intp),
        cell_classes=grids.cell_classes * 0,
        table_marks=grids.table_marks * (rng.random((len(grids), 1)) < 0.5),
        table_classes=grids.table_classes * 0,
    )
    yield Batch(batch.samples, plain, batch.weights * 0.3, batch.fold)


def lexicons_of(batches: list[Batch]) -> list[Lexicon]:
    """One without each fold, and last the one from all folds."""
    sites: dict[str, int] = {}
    counts = Counts.of(uses for batch in batches for uses in batch.uses(sites))
    fold, public = np.zeros(len(sites), np.intp), np.ones(len(sites), bool)
    for batch in batches:
        for sample in batch.samples:
            fold[sites[sample.site]] = batch.fold
            public[sites[sample.site]] &= sample.public
    return [counts.lexicon(fold != each, public) for each in range(FOLDS + 1)]


def with_disguises(batches: list[Batch], lexicons: list[Lexicon], rng: np.random.Generator) -> list[Batch]:
    batches = [*batches, *(disguised for batch in batches for disguised in _disguised(batch, rng))]
    for batch in batches:
        batch.cells.weigh(lexicons[batch.fold])
    return batches


def lessons_of(
    stage: str, batches: list[Batch], members: dict[str, list[Network]], rng: np.random.Generator
) -> list[Floats]:
    """Features, answers, weights and folds. `members` holds the networks of the earlier stages, one for each fold."""
    lessons = []
    for batch in batches:
        questions = stages(batch.cells)
        features = next(questions)
        for networks in members.values():
            features = questions.send(networks[batch.fold](features))
        chosen, answers, weights = batch.lessons(stage, rng)
        lessons.append((features[chosen].astype(np.float16), answers, weights, np.full(len(chosen), batch.held_out)))
    return list(map(np.concatenate, zip(*lessons, strict=True)))


def fit_model(batches: list[Batch], step: Step) -> tuple[Lexicon, dict[str, Network]]:
    """Each stage has a network for each fold, fitted without it. The next stage learns from those honest answers."""
    rng, lexicons = np.random.default_rng(0), lexicons_of(batches)
    batches = with_disguises(batches, lexicons, rng)
    members: dict[str, list[Network]] = {}
    for number, stage in enumerate(INPUTS):
        features, answers, weights, folds = lessons_of(stage, batches, members, rng)
        members[stage] = []
        for each in range(FOLDS):
            step("fitting networks", number * FOLDS + each, len(INPUTS) * FOLDS)
            taught = folds != each if np.unique(answers[folds != each]).size > 1 else folds >= 0
            members[stage].append(fit(features[taught], answers[taught], weights[taught], PLANS[stage], each))
    return lexicons[-1], {stage: averaged(each) for stage, each in members.items()}
