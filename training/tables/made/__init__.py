"""Made-up HTML tables with known labels, in the format of the corpus."""

from collections.abc import Callable
from typing import Any

from training.tables.made import boxes, layouts, listings, reports, sheets, tabulations, texts
from training.tables.made.markup import render
from training.tables.made.table import Table
from training.tables.made.writer import Writer

# Both are relative weights.
LANGUAGES = {"en": 44, "ja": 35, "de": 7, "fr": 3, "es": 3, "ru": 2} | dict.fromkeys(
    ["it", "nl", "pt", "pl", "zh", "ko"], 1
)
FAMILIES: dict[Callable[[Writer], Table], float] = {
    listings.entities: 19,
    listings.stacked: 4,
    listings.headerless: 5,
    listings.matrix: 6,
    sheets.key_value: 17,
    sheets.grouped_keys: 3,
    sheets.paired_keys: 3.5,
    sheets.item_value: 2.5,
    sheets.comparison: 5,
    layouts.form: 8,
    layouts.menu: 3,
    layouts.link_grid: 3.5,
    layouts.gallery: 3.5,
    layouts.teasers: 3,
    layouts.posts: 2.5,
    layouts.bullets: 3.5,
    layouts.box: 2,
    layouts.frame: 2,
    layouts.poll: 1,
    layouts.blocks: 2,
    layouts.strip: 1,
    texts.numbered: 8,
    texts.footnotes: 2.5,
    texts.flowed: 8,
    texts.page_parts: 2.5,
    boxes.fact_box: 8,
    boxes.sideways: 2.5,
    boxes.ratings: 2.5,
    boxes.settings: 6,
    boxes.limits: 2,
    tabulations.bare_list: 6,
    tabulations.crosstab: 8,
    tabulations.plain_list: 9,
    reports.statistical: 7,
    reports.worded: 3,
}


def make_table(seed: int) -> dict[str, Any]:
    """One labelled table; the same seed gives the same table."""
    writer = Writer(seed, LANGUAGES)
    family = writer.weighted(FAMILIES)
    table = family(writer)
    return {
        "id": f"made-{seed}",
        "site": f"made-{seed}",
        "lang": writer.language,
        "html": render(writer, table),
        "kind": table.kind,
        "attribute_rows": table.attribute_rows,
        "attribute_cols": table.attribute_cols,
        "labels": "generated",
        "family": family.__name__,
    }
