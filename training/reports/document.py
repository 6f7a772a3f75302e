"""One whole document and its answers."""

from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from random import Random

from training.reports import filler, lookalikes, matter
from training.reports.body import GUTTER_EMS, Body, Plan
from training.reports.dice import Dice
from training.reports.families import FAMILIES
from training.reports.fields import Field, Row, Schema
from training.reports.headings import choose_level, heading_width
from training.reports.ink import Block, MisfitError, stack
from training.reports.pages import MOST_PAGES, Flow, Placed, TooLongError
from training.reports.press import FURNITURE_LINES, print_pages
from training.reports.records import label_field, make_data
from training.reports.theme import Draft, choose_habits, choose_theme
from training.reports.typeset import Setting
from training.reports.words import Words

MOST_FIELDS = 12


@dataclass(frozen=True)
class Document:
    title: str
    pdf: bytes
    names: list[str]
    rows: list[list[str]]


def _draft(family: str, dice: Dice, rng: Random, drift: Dice | None, ems: float) -> Draft:
    words = Words(dice.pick("locale", en_US=38, de_DE=3, fr_FR=2, es_ES=2, pt_BR=2, ja_JP=2, zh_CN=1))
    theme = nominal = choose_theme(dice, words, wide=family in ("table", "banded", "stacked"), ems=ems)
    if drift and not theme.printer and not words.cjk and drift.trait("sibling_other_font", 0.25):
        theme = replace(
            theme, body=theme.body._replace(family="helvetica" if theme.body.family != "helvetica" else "times")
        )
    return Draft(dice, rng, words, theme, Schema(dice, words), nominal, drift, choose_habits(dice, theme))


def _share(width: float, count: int, gutter: float) -> float:
    return (width - gutter * (count - 1)) / count


def _plan(draft: Draft, name: str, width: float, across: int, columns: int) -> Plan:
    dice, theme = draft.dice, draft.theme
    record_width = _share(width, across, GUTTER_EMS * theme.em)
    design = FAMILIES[name].design(draft, record_width)
    if design.grouped_by and across > 1:
        raise MisfitError("a group column in tables side by side")
    depths = 0 if name == "sheet" else dice.one("depths", [0] * 8 + [1] * 8 + [2] * 3 + [3])
    least = dice.whole("contests", 1, 2) if name == "results" else FAMILIES[name].least_depths
    depths = max(min(depths, 1 if design.sparse or name == "manual" else 3), least, design.tabular and across > 1)
    if name == "form":
        lookalikes.add_other_forms(draft, design, record_width)
    boxed = design.tabular and across > 1 and dice.trait("boxes_in_rows", 0.7 if name == "results" else 0.2)
    label = label_field(design)
    nests = depths and not design.footed and label and not label.blank and across == 1 and not design.grouped_by
    if nests and dice.trait("heading_rows", 0.3):
        light = not any("bold" in part.look for cell in design.bands[0].cells for part in cell.parts)
        marked = (light and not draft.nominal.plain) or (design.keyed and depths < 3)
        flush = marked and dice.trait("flush_heading_rows", 0.6)
        design.heading_rows = True
        design.hierarchy = 0 if flush else theme.em * dice.between("hierarchy step", 0.7, 1.4)
        for cell in design.bands[0].cells:
            if label in cell.fields:
                cell.margin, cell.setting = design.hierarchy * depths, Setting()
    widths = [heading_width(draft, design, across, width)] * (depths - boxed) + [record_width] * boxed
    levels = [choose_level(draft, design, depth, depths, each) for depth, each in enumerate(widths)]
    paged = (
        depths > boxed
        and not design.heading_rows
        and dice.trait(
            "heading_in_page_header",
            0.6 if design.sparse else 0.3 if design.footed else 0.12 * depths * (name != "manual"),
        )
    )
    dice.traits.update({f"heading_levels={depths}", f"page_columns={columns}", f"across={across}"})
    return Plan(design, levels, width, across, record_width, name == "sheet", paged, boxed)


def _count(draft: Draft, name: str, depths: int, columns: int) -> int:
    dice, most = draft.dice, FAMILIES[name].most_records
    if name == "sheet":
        return 1 if dice.trait("one_record_a_file", 0.4) else draft.rng.randint(2, most)
    low, high = dice.one("length", [(2, 6), *[(5, 25)] * 5, *[(most // 5, most // 2)] * 4, (most // 2, most)])
    return min(most, max(draft.rng.randint(low, high), 3 * depths**2) + (columns - 1) * most // 4)


def _typed(dice: Dice, fields: list[Field]) -> list[Field]:
    typed = [each for each in fields if each.typed]
    rng = dice.stream("typed")
    while len(typed) > MOST_FIELDS:
        del typed[rng.randrange(3, len(typed))]
    if len(typed) > 2 and dice.trait("fields_reordered", 0.12):
        typed.insert(rng.randrange(len(typed)), typed.pop(rng.randrange(len(typed))))
    return typed


def _surround(draft: Draft, plan: Plan, body: Body) -> list[Block]:
    """The body's blocks between the material that comes before and after them."""
    dice, width = draft.dice, plan.width
    before: list[Block] = []
    after: list[Block] = []
    if dice.trait("introduction", 0.22):
        before.append(matter.prose(draft, width, body.answers))
    last = plan.design.bands[0].cells[-1]
    if (
        plan.design.tabular
        and last.fields[0].kind == "amount"
        and last.x > 14 * draft.theme.em
        and dice.trait("settlement", 0.3)
    ):
        after.append(matter.settlement(draft, plan.design))
    if dice.trait("other_table", 0.17):
        side = before if dice.chance("other table first", 0.4) and not plan.paged else after
        side.append(matter.other_table(draft, plan.design, width))
    elif plan.design.header.height and len(plan.design.bands[0].cells) > 2 and dice.trait("sister_table", 0.1):
        after.append(lookalikes.sister_table(draft, plan.design))
    if dice.trait("sections_before", 0.07):
        before = filler.sections(draft, width, draft.rng.randint(1, 6)) + before
    if dice.trait("sections_after", 0.07):
        after += filler.sections(draft, width, draft.rng.randint(1, 6))
    if dice.trait("closing_prose", 0.15):
        after += [draft.theme.gap(1.5), matter.prose(draft, width, body.answers)]
    if dice.trait("closing_notes", 0.22):
        after.append(matter.notes(draft, width))
    for block in before + after:
        block.running = body.blocks[0 if any(block is each for each in before) else -1].running
    return before + body.blocks + after


def _in_parallel(flow: Flow, body: Body) -> list[list[Placed]]:
    """Pages on which each column holds groups of its own, and goes on in the same column of the next page."""
    cuts = [body.starts[len(body.starts) * index // flow.columns] for index in range(flow.columns)]
    strands = []
    for column, (start, end) in enumerate(pairwise([0, *cuts[1:], len(body.blocks)])):
        opening = Block(flow.opening.height) if column else flow.opening
        header = body.blocks[start].reprise if column else None
        blocks = ([header] if header else []) + body.blocks[start:end]
        pages = replace(flow, columns=1, opening=opening, pages=[]).run(blocks)
        strands.append(
            [
                [replace(each, x=column * flow.step, column=column) for each in page if each.block.texts]
                for page in pages
            ]
        )
    return [[each for strand in page for each in strand or []] for page in zip_longest(*strands)]


def _add_sidebar(draft: Draft, flow: Flow, pages: list[list[Placed]]) -> None:
    width, top = draft.theme.width, flow.top + flow.opening.height
    left = draft.dice.trait("sidebar_left", 0.4)
    for page in pages[: draft.dice.whole("sidebar pages", 1, 2)]:
        if left:
            page[:] = [each if each.block is flow.opening else replace(each, x=each.x + width * 0.3) for each in page]
        aside = filler.aside(draft, width * 0.27, (flow.bottom - top) * draft.rng.uniform(0.5, 1))
        page.append(Placed(aside, 0 if left else width * 0.73, top, -1 if left else 1))


def compose(name: str, dice: Dice, rng: Random, drift: Dice | None = None) -> Document:
    """A document of the named family. Raises MisfitError if the choices do not go together."""
    family = FAMILIES[name]
    wanted, column_ems = dice.one("page columns", family.columns), family.least_ems + 1
    draft = _draft(name, dice, rng, drift, wanted * column_ems)
    theme = draft.theme
    split = max(1, min(wanted, int(theme.width / theme.em / column_ems)))
    abreast = split > 1 and name in ("table", "results", "roster", "cards", "form")
    abreast = abreast and dice.trait("side_by_side", 0.75 if name == "roster" else 0.4)
    columns, across = (1, split) if abreast else (split, 1)
    tight = columns > 2 and dice.trait("tight_page_columns", 0.45)
    gutter = theme.em * (dice.between("gutter", 0.5, 1.2) if tight else dice.between("gutter", 1.3, 3))
    sidebar = split == 1 and theme.width > 50 * theme.em and not theme.printer
    sidebar = sidebar and dice.trait("sidebar", 0.17 if name in ("table", "results") else 0.04)
    width = theme.width * 0.7 if sidebar else _share(theme.width, columns, gutter)
    plan = _plan(draft, name, width, across, columns)

    opening = [matter.masthead(draft, theme.width)] if dice.chance("masthead", 0.85) else []
    facts: Row = {}
    if dice.trait("particulars", 0.35):
        block, facts = matter.particulars(draft, theme.width, typed=dice.trait("document_context", 0.5))
        opening.append(block)
    elif dice.trait("context_in_subtitle", 0.12):
        block, facts = matter.subtitle(draft, theme.width)
        opening.append(block)
    own = plan.design.fields
    context = [
        *facts,
        *(each for level in plan.levels for each in level.fields),
        *plan.design.grouped_by,
    ]
    typed = _typed(dice, context + own)
    if len(typed) < 2 or not any(
        each in typed and not each.blank and not each.unless and not each.needs for each in own
    ):
        raise MisfitError("too few typed fields")

    covered = dice.trait("cover_page", 0.06)
    letterhead = dice.trait("opening_on_every_page", 0.25)
    edge = theme.margin * 0.6 + theme.lines(FURNITURE_LINES)
    count = _count(draft, name, len(plan.levels), columns)
    parallel = columns > 1 and bool(plan.levels) and not plan.paged and dice.trait("parallel_columns", 0.2)
    count *= 1 + parallel
    while True:
        body = Body(draft, plan)
        body.write(make_data(draft, plan.design, count))
        footed = plan.design.footed and len(plan.levels) == 1
        footer = max((each.running.height + theme.em for each in body.blocks if each.running and footed), default=0)
        bottom = theme.paper[1] - edge - footer
        flow = Flow(columns, width + gutter, edge, bottom, stack(opening), MOST_PAGES - covered, letterhead, footer)
        try:
            parallel = parallel and len(body.starts) >= columns
            pages = _in_parallel(flow, body) if parallel else flow.run(_surround(draft, plan, body))
            break
        except TooLongError:
            if not (count := count // 2):
                raise
    if sidebar:
        _add_sidebar(draft, flow, pages)
    if columns > 1 and dice.trait("rules_between_columns", 1 if tight else 0.2):
        flow.rule_columns(pages, gutter)
    if covered:
        pages.insert(0, [Placed(matter.cover(draft, theme.width, body.answers), 0, edge)])
    rows = [[" ".join((facts | row)[each].split()) for each in typed] for row in body.answers]
    if not any(all(row) for row in rows):
        raise MisfitError("no record can be the example")
    return Document(matter.title_of(draft), print_pages(draft, pages), [each.name for each in typed], rows)
