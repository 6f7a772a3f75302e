"""A document's records in their groups, as blocks to print and as the answers to expect."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from training.reports import lookalikes, matter, tables
from training.reports.bands import Part
from training.reports.design import Design
from training.reports.fields import Field, Row, make_rows
from training.reports.headings import Level, heading_width, set_heading
from training.reports.ink import Block, abreast, stack
from training.reports.records import label_field, set_merged, set_pause, set_record, set_total, sum_row
from training.reports.theme import Draft

GUTTER_EMS = 1.6


@dataclass(frozen=True)
class Plan:
    design: Design
    levels: list[Level]
    width: float
    """Of a column of the page."""
    across: int
    """How many records, tables or boxes stand side by side in that column."""
    record_width: float
    one_a_page: bool
    paged: bool
    """The outermost heading starts a page, and is printed at the top of each."""
    boxed: bool
    """Each innermost group is a box, with its heading inside."""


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
    starts: list[int] = field(default_factory=list)
    """The first block of each outermost group."""

    @property
    def header_depth(self) -> int:
        """How many levels of heading stand above the table's header."""
        dice, levels = self.draft.dice, self.plan.levels
        if self.plan.design.heading_rows or not levels:
            return 0
        if self.plan.across > 1:
            return len(levels)
        return max(self.plan.paged, dice.one("header depth", [0, 0, 1, len(levels), len(levels)]))

    def write(self, rows: list[Row]) -> None:
        self._group(self.plan.design, rows, 0, {}, [])
        self._summary()
        self.reprise = None
        if self.plan.across == 1 and self.draft.dice.trait("grand_total", 0.35):
            self._add(set_total(self.draft, self.plan.design, rows, self.draft.wording("total", "grand")))

    def _summary(self) -> None:
        """A last section in the records' format, whose heading lacks the label that those of the groups have."""
        draft, plan, design = self.draft, self.plan, self.plan.design
        if not plan.levels or not design.tabular or plan.across > 1 or design.grouped_by:
            return
        level = plan.levels[0]
        if not level.bands[0].cells[0].parts[0].label or not draft.dice.trait("summary_section", 0.3):
            return
        words = Part(None, label=draft.wording("total", "summary"), label_look=level.look)
        bare = replace(level, bands=[replace(level.bands[0], cells=[replace(level.bands[0].cells[0], parts=[words])])])
        heading = set_heading(draft, bare, {}, heading_width(draft, design, 1, plan.width))
        self.reprise = None
        if plan.paged:
            self.running, self.starts_page = heading, True
        else:
            self._add(heading, keeps=True)
        if self.header_depth:
            self._add(design.header, keeps=True)
        for index, row in enumerate(make_rows(design.fields, draft.rng, draft.rng.randint(2, 6))):
            self._add(set_record(draft, design, row, index, plan.width))

    def _fill(self, blocks: list[Block]) -> None:
        for block in blocks:
            self._add(block, keeps=block.keeps)

    def _add(self, block: Block, *, keeps: bool = False) -> None:
        if block.height:
            self.blocks.append(
                replace(block, keeps=keeps, reprise=self.reprise, running=self.running, starts_page=self.starts_page)
            )
            self.starts_page = False

    def _partition(self, rows: list[Row], typical: float, spread: float = 0.85) -> list[list[Row]]:
        cuts = [0]
        while cuts[-1] < len(rows):
            cuts.append(cuts[-1] + max(1, round(typical * self.draft.rng.uniform(1 - spread, 1 + spread))))
        return [rows[start:end] for start, end in pairwise(cuts)]

    def _subgroups(self, design: Design, rows: list[Row], depth: int) -> list[list[Row]]:
        dice, plan = self.draft.dice, self.plan
        below = len(plan.levels) - depth - 1
        typical = dice.between("group size", 2, design.group_size) * 2.6**below * (1 if plan.boxed else plan.across)
        typical = min(typical * (2 if plan.paged and not depth else 1), max(len(rows) / 1.7, 2))
        name = label_field(design)
        if below or not name or name.blank or not dice.trait("same_rows_in_each_group", 0.15):
            return self._partition(rows, typical)
        groups = self._partition(rows, typical, spread=0)
        names = self.seen.setdefault(name, [row[name] for row in groups[0]])
        for group in groups:
            for row, value in zip(group, names, strict=False):
                row[name] = value
        return groups

    def _context(self, fields: list[Field], name: Field) -> Row:
        """Values for the next group, whose name differs from the last one's."""
        rng, seen = self.draft.rng, self.seen.setdefault(name, [])
        values = {
            each: each.make(rng, len(seen)) if each.typed or rng.random() >= each.blank else "" for each in fields
        }
        inner = bool(self.plan.levels) and name is not self.plan.levels[0].name
        if inner and len(seen) >= 3 and self.draft.dice.trait("recurring_headings", 0.4):
            values[name] = seen[-3]
        index = len(seen)
        while seen and values[name] == seen[-1]:
            index += 1
            values[name] = name.make(rng, index)
        seen.append(values[name])
        return values

    def _heading_values(self, level: Level, rows: list[Row]) -> Row:
        return self._context(level.fields, level.name) | ({level.size: str(len(rows))} if level.size else {})

    def _group(self, design: Design, rows: list[Row], depth: int, context: Row, above: list[Block]) -> None:
        """`above` is what a new column repeats."""
        draft, dice, plan = self.draft, self.draft.dice, self.plan
        self.reprise = stack(above)
        if depth == self.header_depth and design.header.height and plan.across == 1:
            simple = len(design.bands) == 1 and not design.grouped_by
            if depth and simple and dice.trait("widths_per_table", 0.3):
                design = tables.refit(draft, design, rows, plan.width)
            self._add(design.header, keeps=True)
            if dice.trait("repeated_header", 0.7):
                above = [*above, design.header]
            if dice.trait("brought_forward", 0.07):
                forward = set_total(draft, design, rows[:1], draft.wording("forward"))
                self._add(forward, keeps=True)
                above = [*above, forward]
            self.reprise = stack(above)
        if depth == len(plan.levels):
            self._fill(design.opening())
            self._records(design, rows, context)
            self._fill(design.closing())
        elif plan.boxed and depth + 1 == len(plan.levels):
            self._shelve([self._box(design, group, context) for group in self._subgroups(design, rows, depth)])
        else:
            level = plan.levels[depth]
            for group in self._subgroups(design, rows, depth):
                self.reprise = stack(above)
                self.starts += [len(self.blocks)] * (not depth)
                values = self._heading_values(level, group)
                if design.footed and depth + 1 == len(plan.levels) and not (plan.paged and not depth):
                    self._group(design, group, depth + 1, context | values, above)
                    self._foot(design, level, values, group)
                    continue
                repeated = self._heading(design, depth, values, group)
                self._group(design, group, depth + 1, context | values, above + repeated)
                if not design.heading_rows:
                    self._close(design, depth, values[level.name], group)

    def _heading(self, design: Design, depth: int, values: Row, rows: list[Row]) -> list[Block]:
        """Prints a heading, and returns what a new column repeats of it."""
        draft, plan, level = self.draft, self.plan, self.plan.levels[depth]
        if level.trim == "row":
            summed = rows if draft.dice.trait("sums_in_headings", 0.7) else []
            outdent = design.hierarchy * (len(plan.levels) - depth)
            row = sum_row(draft, design, summed, values[level.name], level.look, outdent=outdent)
            if level.shaded:
                row.shade(tables.extent(design.bands[0]), draft.theme.tint)
            self._add(row, keeps=True)
            return []
        width = heading_width(draft, plan.design, plan.across, plan.width)
        if plan.paged and not depth:
            self.running, self.starts_page = set_heading(draft, level, values, width), bool(self.answers)
            return []
        self._add(set_heading(draft, level, values, width), keeps=True)
        if self._apart(depth) and draft.dice.trait("prose_under_headings", 0.15):
            self._add(matter.prose(draft, plan.width, rows))
        if not draft.dice.trait("continued_headings", 0.25):
            return []
        suffix = draft.dice.one("continued", ["", *draft.words.options("continued")])
        return [set_heading(draft, level, values | {level.name: f"{values[level.name]} {suffix}".strip()}, width)]

    def _foot(self, design: Design, level: Level, values: Row, rows: list[Row]) -> None:
        """Names a group after its records, and nowhere else."""
        draft = self.draft
        if len(level.fields) == 1 and draft.dice.trait("named_by_total", 0.8):
            pattern = draft.dice.one("named total", ["{word} {name}", "{word}: {name}", "{name} {word}"])
            self._add(
                set_total(draft, design, rows, pattern.format(word=draft.wording("total"), name=values[level.name]))
            )
        else:
            self._add(set_heading(draft, replace(level, before=0, after=0), values, tables.extent(design.bands[0])))
        self._add(draft.theme.gap(draft.dice.one("after foot", [0.7, 1, 1.5])))

    def _apart(self, depth: int) -> bool:
        """Whether each group of this depth has a table to itself, so that other material can come between."""
        design = self.plan.design
        return bool(design.header.height) and len(design.bands[0].cells) > 1 and depth + 1 == self.header_depth

    def _close(self, design: Design, depth: int, name: str, rows: list[Row]) -> None:
        draft, dice, plan, level = self.draft, self.draft.dice, self.plan, self.plan.levels[depth]
        if plan.across == 1 and dice.at(depth).trait("subtotals", 0.4):
            self._add(self._subtotal(design, rows, name))
        if self._apart(depth) and dice.trait("other_table_in_each_group", 0.14):
            self.reprise = None
            self._add(matter.other_table(draft, design, plan.width))
        elif self._apart(depth) and plan.across == 1 and dice.trait("sister_tables", 0.3):
            self.reprise = None
            self._add(lookalikes.sister_table(draft, design))
        innermost = depth + 1 == len(plan.levels) and not (plan.paged and not depth)
        if innermost and level.before and dice.trait("empty_groups", 0.12) and draft.rng.random() < 0.2:
            self._add(
                set_heading(
                    draft,
                    level,
                    self._heading_values(level, []),
                    heading_width(draft, plan.design, plan.across, plan.width),
                ),
                keeps=True,
            )
            self._add(draft.theme.write(draft.wording("empty"), plan.width, "italic"))

    def _subtotal(self, design: Design, rows: list[Row], name: str) -> Block:
        pattern = self.draft.dice.one("subtotal", ["{word}", "{word}", "{word}:", "{word} {name}", "{name} {word}", ""])
        return set_total(self.draft, design, rows, pattern.format(word=self.draft.wording("total"), name=name))

    def _set(self, design: Design, rows: list[Row], context: Row) -> list[Block]:
        self.answers += [context | row for row in rows]
        return [set_record(self.draft, design, row, index, self.plan.record_width) for index, row in enumerate(rows)]

    def _box(self, design: Design, rows: list[Row], context: Row) -> Block:
        draft, level, width = self.draft, self.plan.levels[-1], self.plan.record_width
        values = self._heading_values(level, rows)
        blocks = self._set(design, rows, context | values)
        if (total := draft.dice.pick("box_total", none=1, before=1, after=1)) != "none":
            blocks.insert(len(blocks) * (total == "after"), set_total(draft, design, rows, draft.wording("total")))
        box = stack(
            [
                set_heading(draft, replace(level, before=0.2), values, width),
                design.header,
                *blocks,
                draft.theme.gap(0.3),
            ]
        )
        if draft.dice.chance("framed", 0.75):
            box.box(width)
        return stack([box, draft.theme.gap(1)])

    def _records(self, design: Design, rows: list[Row], context: Row) -> None:
        draft, plan = self.draft, self.plan
        if design.together:
            header, blocks, answers = design.together(rows)
            self.answers += [context | row for row in answers]
            self._add(header, keeps=True)
            self.reprise = stack([self.reprise or Block(), header])
            self._fill(blocks)
            return
        if design.grouped_by:
            for group in self._partition(rows, draft.dice.between("run length", 2, 10 if design.merged else 7)):
                self._run(design, group, context)
            return
        blocks = self._set(design, rows, context)
        if plan.across > 1:
            if design.tabular and not draft.dice.trait("rows_read_across", 0.25):
                deep = -(-len(blocks) // plan.across)
                blocks = [stack(blocks[start : start + deep]) for start in range(0, len(blocks), deep)]
            self._shelve([design.header] * min(plan.across, len(blocks)), keeps=True)
            self._shelve(blocks)
            return
        for index, block in enumerate(blocks):
            self.starts_page |= plan.one_a_page and index > 0
            self._add(block)
            self._fill(design.between())
            if design.pause and draft.rng.random() < 0.2:
                self._add(set_pause(draft, design, design.pause, index, plan.width))

    def _run(self, design: Design, rows: list[Row], context: Row) -> None:
        """Rows that share values printed once: on the first of them, or in cells merged across all."""
        draft, theme, band = self.draft, self.draft.theme, design.bands[0]
        shared = self._context(design.grouped_by, design.grouped_by[-1])
        self.answers += [context | shared | row for row in rows]
        merges = design.merged or (band.rules == "-|" and draft.dice.trait("merged_cells", 0.6))
        if merges and (merged := set_merged(draft, design, shared, rows)):
            self._add(merged)
            return
        for index, row in enumerate(rows):
            self._add(set_record(draft, design, row if index else row | shared, index, self.plan.width))
        if draft.dice.trait("run_totals", 0.25):
            self._add(self._subtotal(design, rows, shared[design.grouped_by[-1]]))
        if not band.rules:
            closing = draft.dice.pick("after_group", none=2, gap=1, rule=1)
            self._add(theme.rule(tables.extent(band)) if closing == "rule" else theme.gap(0.7 * (closing == "gap")))

    def _shelve(self, blocks: list[Block], *, keeps: bool = False) -> None:
        across, step = self.plan.across, self.plan.record_width + GUTTER_EMS * self.draft.theme.em
        for start in range(0, len(blocks), across):
            self._add(abreast(blocks[start : start + across], step), keeps=keeps)
