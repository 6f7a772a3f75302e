"""Whether the example's records flow through page columns."""

import numpy as np

from suchlike.arrays import Floats, Ints, table
from suchlike.layout.columns import Columns, Edges, Proposal
from suchlike.layout.sheet import Sheet
from suchlike.records.costs import Networks
from suchlike.records.template import Reading


def column_features(sheet: Sheet, shifts: Floats, reading: Reading) -> tuple[list[Proposal], Floats]:
    edges = Edges(sheet, shifts)
    proposals = edges.proposals()
    starts = np.array([span[0] for span in reading.values()])
    rows = [_features(sheet, shifts, edges, starts, proposal) for proposal in proposals]
    if not rows:
        return [], np.zeros((0, 0))
    likeness = np.array([each.likeness for each in proposals])
    # Four columns also pass for two, so each proposal is shown its best multiple and divisor.
    counts, features = np.array([len(each.columns) for each in proposals]), np.array(rows)
    divides = (counts % counts[:, None] == 0) & (counts != counts[:, None])
    finer, coarser = ((related[:, :, None] * features[:, :2]).max(axis=1) for related in (divides, divides.T))
    return proposals, table(features, likeness - likeness.max(), finer, coarser)


def _features(sheet: Sheet, shifts: Floats, edges: Edges, starts: Ints, proposal: Proposal) -> list[float]:
    columns, phrases, lines = proposal.columns, sheet.phrases.of[starts], sheet.lines.of[starts]
    left, right = (columns.at(x[phrases] - shifts[sheet.page[phrases]]) for x in (sheet.x0 + 2, sheet.x1 - 2))
    distinct, counts = np.unique(lines[::-1], return_counts=True)
    main = lines == distinct[len(counts) - 1 - counts[::-1].argmax()]
    echoes = np.sqrt(edges.echoes(phrases, columns))
    beside = np.flatnonzero(sheet.lines.of[sheet.phrases.first] == lines[main][0])
    line_echoes = np.sqrt(edges.echoes(beside, columns))
    straddled = sum(len(set(left[lines == line].tolist())) > 1 for line in distinct)
    return [
        proposal.likeness,
        *proposal.evidence,
        len(columns) / 4,
        len(columns) == 2,
        len(set(left[main].tolist())) > 1,
        straddled / len(distinct),
        float(np.mean(left == left[main][0])),
        float(np.mean(left != right)),
        bool((left != right)[main].any()),
        *(float(summary(each)) for each in (echoes[main], echoes, line_echoes) for summary in (np.min, np.mean)),
        float(echoes.min(axis=1).mean()),
        float(np.sort(echoes[main], axis=1)[:, -2].min()),
        float(np.log(main.sum())),
        float(sheet.numeric[phrases][main].mean()),
    ]


def column_choices(sheet: Sheet, shifts: Floats, reading: Reading, networks: Networks) -> list[tuple[float, Columns]]:
    """Each way to divide the pages, and not dividing them, by how much dearer it is than the best."""
    if sheet.words.pages[0].from_tree:
        return [(0.0, Columns())]
    proposals, features = column_features(sheet, shifts, reading)
    odds = np.append(0, networks["columns"](features) if proposals else [])
    choices = zip((odds.max() - odds).tolist(), [Columns(), *(each.columns for each in proposals)], strict=True)
    return sorted(choices, key=lambda choice: choice[0])
