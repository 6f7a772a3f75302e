"""Records printed as labels and values."""

from collections.abc import Sequence
from dataclasses import replace

from training.reports.bands import Band, Cell, Part, line
from training.reports.design import Design
from training.reports.entries import headline, long_material
from training.reports.fields import Field
from training.reports.pdf import measure
from training.reports.tables import DETAILS, NAMES
from training.reports.theme import Draft
from training.reports.typeset import Setting

PAIR_EMS = 21
"""The least width of a label beside its value."""


def _colon(draft: Draft, *, needed: bool) -> str:
    colon = draft.dice.one("colon", [":", ":", ":", ":", "", "", " :"])
    return colon or ":" * needed


def pairs(draft: Draft, lines: Sequence[Sequence[Field]], width: float, placing: str) -> list[Band]:
    """A band for each line of fields, with labels "left", "right" (aligned), "above", "inline" or "flowing"."""
    dice, theme = draft.dice, draft.theme
    label_look, look = dice.one(
        "form looks", [("bold", "")] * 4 + [("", ""), ("", "bold"), ("italic", ""), ("small accent", "")]
    )
    stays = not dice.trait("blank_lines_vanish", 0.45)
    ruled = placing in ("left", "right", "above") and not theme.printer and dice.trait("ruled_form", 0.25)
    underlined = not ruled and dice.trait("underlined_values", 0.08)
    alike = label_look == look or theme.plain or draft.words.cjk
    colon = _colon(draft, needed=alike and placing not in ("left", "right"))
    captions = {each: each.label + colon for fields in lines for each in fields}
    across = max(map(len, lines))
    longest = max(measure(caption, theme.style(label_look)) for caption in captions.values())
    tab = min(longest + theme.em * dice.between("tab", 1, 4), width / across * 0.48)
    pad = 0 if theme.printer else theme.em * dice.one("form pad", [0.15, 0.3] if ruled else [0, 0, 0.1, 0.25])
    bands = []
    for fields in lines:
        cells: list[Cell] = []
        inline = [Part(each, look, captions[each] + " ", label_look, stays=stays) for each in fields]
        step = width / (len(fields) if placing == "above" or len(fields) == 1 else across)
        for index, (each, part) in enumerate(zip(fields, inline, strict=True)):
            x = index * step
            if placing == "above":
                cells.append(Cell([replace(part, label=captions[each] + "\n", stays=True)], x, step))
            elif placing == "inline":
                cells.append(Cell([part], x, step))
            else:
                label = Part(None, label=captions[each], label_look=label_look)
                cells.append(Cell([label], x, tab, Setting("right" if placing == "right" else "left")))
                cells.append(Cell([Part(each, look)], x + tab, step - tab, underlined=underlined))
        if placing == "flowing":
            joiner = dice.one("flow joiner", ["  ", "    ", "; ", " | ", " "])
            cells = [Cell([replace(part, joiner=joiner) for part in inline], 0, width)]
        cells[-1].width = width - cells[-1].x
        bands.append(Band(cells, 0.3 * theme.em, pad, rules="-|" if ruled else "", vanishes=not stays))
    return bands


def _lines(draft: Draft, count: int, across: int) -> list[list[Field]]:
    dice = draft.dice
    rng = dice.stream("form")
    kinds = [
        rng.choice([*NAMES, "code", "code", "date"]),
        *rng.choices([*DETAILS, "list", "paragraph", "locality"], k=count - 1),
    ]
    if dice.trait("same_kind_run", 0.35):
        at, run = rng.randint(1, count - 1), rng.randint(2, 4)
        kinds[at : at + run] = [rng.choice(["date", "amount", "person", "phone", "count", "code", "company"])] * run
    untyped = max(dice.one("skipping", [0, 0.2, 0.5]), 1 - 9 / count)
    lines: list[list[Field]] = []
    full = True
    for index, kind in enumerate(kinds):
        each = draft.schema.add(kind, blank=0.3 * bool(index), untyped=untyped * (1 if index else 0.3))
        alone = kind in ("paragraph", "sentence", "list", "address", "email")
        if full or alone:
            lines.append([])
        lines[-1].append(each)
        full = alone or len(lines[-1]) == across or rng.random() < 0.12
    return lines


def form(draft: Draft, width: float, *, whole_page: bool = False) -> Design:
    dice = draft.dice
    placing = dice.pick("labels", left=7, right=2, above=3, inline=5, flowing=2)
    most = int(width / draft.nominal.em / (PAIR_EMS * (0.6 if placing == "above" else 1)))
    across = max(1, min(most, dice.one("pairs", [2, 3, 4] if placing == "above" else [1, 1, 2, 2, 3])))
    lines = _lines(draft, dice.whole("fields", 7, 22) if whole_page else dice.whole("fields", 3, 11), across)
    change = len(lines) // 2 if dice.trait("mixed_labels", 0.4 if whole_page else 0.12) else len(lines)
    bands = pairs(draft, lines[:change] or lines, width, placing)
    if 0 < change < len(lines):
        bands += pairs(draft, lines[change:], width, "inline" if placing == "above" else "above")
    shuffles = across == 1 and dice.trait("order_varies", 0.15)
    if whole_page:
        for index in range(dice.whole("sections", 0, 3)):
            title = Part(None, label=draft.words.title(dice.stream(f"section {index}"), 1, 3), label_look="bold large")
            bands.insert(
                dice.whole(f"section at {index}", 0, len(bands) - 1),
                replace(line([title], width), pad=draft.theme.lines(0.6)),
            )
    if dice.trait("headline", 0.45):
        bands.insert(0, headline(draft, width))
    if dice.trait("long_untyped", 0.7 if whole_page else 0.15):
        bands += long_material(draft, width)
    divider = dice.pick("divider", none=5, rule=3, box=1, zebra=1) if not bands[-1].rules and not whole_page else "none"
    gap = dice.between("gap", 0.6, 2.2)
    return Design(
        bands, gap=gap, divider=divider, splits=whole_page or dice.trait("split_records", 0.5), shuffles=shuffles
    )


def sheet(draft: Draft, width: float) -> Design:
    """A form that has a page, or a file, to itself."""
    return form(draft, width, whole_page=True)
