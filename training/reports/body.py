"""A document's records in their groups, as blocks to print and as the answers to expect."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from training.reports import tables
from training.reports.bands import Design, restyle, set_band
from training.reports.fields import Field, Row, make_rows
from training.reports.headings import Level, label_field, set_heading, sum_row
from training.reports.ink import Block, stack
from training.reports.theme import Draft

GUTTER_EMS = 1.6


@dataclass(frozen=True)
class Plan:
    design: Design
    levels: list[Level]
    width: float
    """Of a column of the page."""
    across: int
    """How many records stand side by side in that column."""
    record_width: float
    one_a_page: bool
    paged: bool
    """The outermost heading starts a page, and is printed at the top of each."""


@dataclass
class Body:
    draft: Draft
    plan: Plan
    blocks: list[Block] = field(default_factory=list)
    answers: list[Row] = field(default_factory=list)
    seen: dict[Field, list[str]] = field(default_factory=dict)
    reprise: Block | None = None
    running: Block | None = None
    starts_page: bool = False

    @property
    def header_depth(self) -> int:
        """How many levels of heading stand above the table's header."""
        dice, levels = self.draft.dice, self.plan.levels
        if self.plan.design.hierarchy or not levels:
            return 0
        if self.plan.across > 1:
            return len(levels)
        return max(self.plan.paged, dice.one("header depth", [0, 0, 1, len(levels)]))

    def write(self, rows: list[Row]) -> None:
        self._group(self.plan.design, rows, 0, {}, [])
        if self.draft.dice.trait("grand_total", 0.35):
            self._total(self.plan.design, rows, self.draft.words.stock(self.draft.dice.stream("grand"), "total"))

    def _add(self, block: Block, *, keeps: bool = False) -> None:
        if block.height:
            self.blocks.append(
                replace(block, keeps=keeps, reprise=self.reprise, running=self.running, starts_page=self.starts_page)
            )
            self.starts_page = False

    def _partition(self, rows: list[Row], typical: float) -> list[list[Row]]:
        cuts = [0]
        while cuts[-1] < len(rows):
            cuts.append(cuts[-1] + max(1, round(typical * self.draft.rng.uniform(0.15, 1.85))))
        return [rows[start:end] for start, end in pairwise(cuts)]

    def _context(self, fields: list[Field], name: Field) -> Row:
        """Values for the next group, whose name differs from the last one's."""
        rng, seen = self.draft.rng, self.seen.setdefault(name, [])
        values = {
            each: each.make(rng, len(seen)) if each.typed or rng.random() >= each.blank else "" for each in fields
        }
        inner = bool(self.plan.levels) and name is not self.plan.levels[0].name
        if inner and len(seen) >= 3 and self.draft.dice.trait("recurring_headings", 0.4):
            values[name] = seen[-3]
        while seen and values[name] == seen[-1]:
            values[name] = name.make(rng, len(seen) + rng.randint(1, 9))
        seen.append(values[name])
        return values

    def _group(self, design: Design, rows: list[Row], depth: int, context: Row, above: list[Block]) -> None:
        """`above` is what a new column repeats."""
        dice, plan = self.draft.dice, self.plan
        self.reprise = stack(above)
        if depth == self.header_depth and design.header.height and plan.across == 1:
            if depth and len(design.bands) == 1 and not design.grouped_by and dice.trait("widths_per_table", 0.3):
                design = tables.refit(self.draft, design, rows + self.draft.sample(design.fields)[:2], plan.width)
            self._add(design.header, keeps=True)
            if dice.trait("repeated_header", 0.7):
                above = [*above, design.header]
                self.reprise = stack(above)
            if dice.trait("brought_forward", 0.07):
                self._total(design, rows[:1], self.draft.words.stock(dice.stream("forward"), "forward"))
        if depth == len(plan.levels):
            self._records(design, rows, context)
            return
        level = plan.levels[depth]
        typical = dice.between("group size", 2, 9) * plan.across * 2.3 ** (len(plan.levels) - depth - 1)
        for group in self._partition(rows, min(typical * (2 if plan.paged else 1), len(rows) / 1.7)):
            self.reprise = stack(above)
            values = self._context(level.fields, level.name)
            repeated = self._heading(design, level, depth, values, group)
            self._group(design, group, depth + 1, context | values, above + repeated)
            if not design.hierarchy and dice.at(depth).trait("subtotals", 0.4):
                self._subtotal(design, group, values[level.name])
            if level.before and not plan.paged and self.draft.rng.random() < 0.12 and dice.trait("empty_groups", 0.12):
                self._heading(design, level, depth, self._context(level.fields, level.name), [])
                self._add(
                    self.draft.theme.write(self.draft.words.stock(dice.stream("empty"), "empty"), plan.width, "italic")
                )

    def _heading(self, design: Design, level: Level, depth: int, values: Row, rows: list[Row]) -> list[Block]:
        """Prints a heading, and returns what a new column repeats of it."""
        draft, plan = self.draft, self.plan
        if level.trim == "row":
            summed = rows if draft.dice.trait("sums_in_headings", 0.7) else []
            outdent = design.hierarchy * (len(plan.levels) - depth)
            self._add(sum_row(draft, design, summed, values[level.name], level.look, outdent=outdent), keeps=True)
            return []
        width = tables.extent(design.bands[0]) if design.tabular and plan.across == 1 else plan.width
        if plan.paged and not depth:
            self.running, self.starts_page = set_heading(draft, level, values, plan.width), bool(self.answers)
            return []
        self._add(set_heading(draft, level, values, width), keeps=True)
        if not draft.dice.trait("continued_headings", 0.25):
            return []
        suffix = draft.dice.one("continued", ["", *draft.words.options("continued")])
        return [set_heading(draft, level, values | {level.name: f"{values[level.name]} {suffix}".strip()}, width)]

    def _subtotal(self, design: Design, rows: list[Row], name: str) -> None:
        word = self.draft.words.stock(self.draft.dice.stream("subtotal"), "total")
        pattern = self.draft.dice.one("subtotal", ["{word}", "{word}", "{word}:", "{word} {name}", "{name} {word}", ""])
        self._total(design, rows, pattern.format(word=word, name=name))

    def _total(self, design: Design, rows: list[Row], label: str) -> None:
        draft, dice, theme = self.draft, self.draft.dice, self.draft.theme
        if not design.tabular or self.plan.across > 1:
            return
        band = design.bands[0]
        if not label_field(design) or not any(each.kind in ("count", "amount") for each in band.fields):
            self._add(theme.write(f"{label.rstrip(':')}: {len(rows)}" if label else "", self.plan.width, "bold"))
            return
        block = sum_row(draft, design, rows, label, dice.one("total look", ["bold", "bold", "", "bold italic"]))
        if "-" not in band.rules and dice.chance("ruled totals", 0.6):
            block = stack([theme.rule(tables.extent(band)), block, theme.gap(dice.one("after total", [0, 0.6]))])
        elif dice.chance("shaded totals", 0.3):
            block.shade(tables.extent(band), theme.tint)
        self._add(block)

    def _record(self, design: Design, row: Row, index: int) -> Block:
        draft, theme, rng = self.draft, self.draft.theme, self.draft.rng
        bands = design.bands[:]
        if design.shuffles and len(bands) > 2 and rng.random() < 0.3:
            at = rng.randrange(1, len(bands) - 1)
            bands[at : at + 2] = bands[at + 1], bands[at]
        if (
            design.tabular
            and rng.random() < 0.12
            and not design.hierarchy
            and draft.dice.trait("highlighted_rows", 0.12)
        ):
            look = draft.dice.one("highlight", ["bold", "italic", "accent", ""])
            bands[0] = restyle(bands[0], look) if look else replace(bands[0], fill=theme.tint)
        block = stack(set_band(draft, band, row) for band in bands)
        width = tables.extent(bands[0]) if design.tabular else self.plan.record_width
        if design.divider == "box":
            block = stack([theme.gap(0.25), block, theme.gap(0.25)])
            block.box(width)
        elif design.divider == "zebra" and index % 2:
            block.shade(width, theme.tint)
        half = theme.gap(design.gap / 2)
        whole = stack(
            [block, half, theme.rule(width), half] if design.divider == "rule" else [block, theme.gap(design.gap)]
        )
        whole.splits = design.splits
        return whole

    def _records(self, design: Design, rows: list[Row], context: Row) -> None:
        if design.grouped_by:
            for group in self._partition(rows, self.draft.dice.between("run length", 2, 7)):
                self._run(design, design.grouped_by, group, context)
            return
        self.answers += [context | row for row in rows]
        blocks = [self._record(design, row, index) for index, row in enumerate(rows)]
        if self.plan.across > 1:
            self._side_by_side(design, blocks)
            return
        for index, block in enumerate(blocks):
            self.starts_page |= self.plan.one_a_page and index > 0
            self._add(block)
            if design.pause and self.draft.rng.random() < 0.2:
                self._pause(design, design.pause, index)

    def _pause(self, design: Design, time: Field, index: int) -> None:
        draft = self.draft
        text = f"{time.make(draft.rng, index)}   {draft.words.stock(draft.rng, 'pause')}"
        block = draft.theme.write(text, self.plan.width, "italic", "centre")
        if draft.dice.chance("shaded breaks", 0.5):
            block.shade(self.plan.width, draft.theme.tint)
        self._add(stack([block, draft.theme.gap(design.gap)]))

    def _run(self, design: Design, name: Field, rows: list[Row], context: Row) -> None:
        """Rows that share a value printed once: on the first of them, or in a cell merged across all."""
        draft, theme, band = self.draft, self.draft.theme, design.bands[0]
        values = self._context([name], name)
        self.answers += [context | values | row for row in rows]
        if band.rules == "-|" and draft.dice.trait("merged_cells", 0.6):
            rest = replace(design, bands=[replace(band, cells=band.cells[1:])], divider="none")
            block = stack(self._record(rest, row, 0) for row in rows)
            merged = set_band(draft, replace(band, cells=band.cells[:1], rules=""), values)
            if merged.height <= block.height:
                block.put(merged, y=(block.height - merged.height) * draft.dice.one("merged valign", [0.5, 0.5, 0]))
                block.box(band.cells[0].width)
                self._add(block)
                return
        for index, row in enumerate(rows):
            self._add(self._record(design, row if index else row | values, index))
        if draft.dice.trait("run_totals", 0.25):
            self._subtotal(design, rows, values[name])
        if not band.rules:
            closing = draft.dice.pick("after_group", none=2, gap=1, rule=1)
            self._add(theme.rule(tables.extent(band)) if closing == "rule" else theme.gap(0.7 * (closing == "gap")))

    def _side_by_side(self, design: Design, blocks: list[Block]) -> None:
        across, theme = self.plan.across, self.draft.theme
        step = self.plan.record_width + GUTTER_EMS * theme.em
        if design.tabular:
            deep = -(-len(blocks) // across)
            shelves = [[stack([design.header, *blocks[start : start + deep]]) for start in range(0, len(blocks), deep)]]
        else:
            shelves = [blocks[start : start + across] for start in range(0, len(blocks), across)]
        for shelf in shelves:
            whole = Block()
            for index, block in enumerate(shelf):
                whole.put(block, x=index * step)
            self._add(whole)


def make_data(draft: Draft, design: Design, count: int) -> list[Row]:
    rows = make_rows(design.fields, draft.rng, count)
    name = next((each for each in design.fields if each.wraps), None)
    if name and not name.blank and draft.dice.trait("sorted", 0.3):
        for row, value in zip(rows, sorted(row[name] for row in rows), strict=True):
            row[name] = value
    return rows
