"""Records set as running text, among other running text: catalogues, manuals and narratives."""

from dataclasses import replace

from training.reports import filler
from training.reports.bands import Band, Cell, Part, line, set_band
from training.reports.design import Design
from training.reports.entries import FACTS
from training.reports.fields import Field, make_rows
from training.reports.ink import Block, stack
from training.reports.theme import Draft

TITLE_LOOKS = ["bold", "bold", "bold", "italic", "bold italic", "bold accent"]
CAPTIONS = ["Arguments", "Parameters", "Options", "Fields", "Attributes", "Value", "Returns", "Errors", "Methods"]


def _tails(draft: Draft, width: float, x: float) -> list[Band]:
    """Optional labelled lines, some of them rare and untyped."""
    dice = draft.dice
    bands: list[Band] = []
    label_look, look = dice.one("tail looks", [("", ""), ("bold", ""), ("italic", ""), ("italic", "italic")])
    for index in range(dice.whole("tails", 0, 5)):
        kind = dice.one(f"tail {index}", [*FACTS, "list", "list", "sentence", "sentence", "title", "people"])
        each = draft.schema.add(kind, untyped=0.45)
        each.blank = dice.one(f"lacking {index}", [0, 0.3, 0.6] if each.typed else [0.3, 0.8, 0.93])
        part = Part(each, look, f"{each.label}: ", label_look)
        if bands and dice.trait("tails_run_on", 0.2):
            bands[-1].cells[0].parts.append(part)
        else:
            bands.append(line([part], width, x=x))
    return bands


def catalogue(draft: Draft, width: float) -> Design:
    """A title that runs into its description, parted from it by little but style."""
    dice, schema, theme = draft.dice, draft.schema, draft.theme
    unstyled = draft.nominal.plain or draft.words.cjk
    look, bands = dice.one("title look", TITLE_LOOKS), []
    parts = [Part(schema.add(dice.one("name", ["title", "title", "title", "term", "person", "company"])), look)]
    parts[0] = replace(
        parts[0], frame=dice.one("title frame", ["{}:", "{} -"] if unstyled else ["{}"] * 4 + ["{}.", "{}:"])
    )
    if (place := dice.pick("code_place", above=5, before=3, none=2)) != "none":
        key = [Part(schema.add("code", untyped=0.1), dice.one("code look", ["bold", look, ""]))]
        if dice.chance("code fact", 0.5):
            fact = schema.add(dice.one("fact", ["measure", "count", "state", "date"]), blank=0.2, untyped=0.3)
            key.append(Part(fact, dice.one("fact look", ["", "bold"]), frame=dice.one("fact frame", ["({})", "[{}]"])))
        if place == "above":
            bands.append(line(key, width))
        else:
            parts = key + parts
    if not unstyled and dice.trait("parted_by_style", 0.35):
        second = schema.add(dice.one("second", ["person", "company", "job", "city", "people"]), blank=0.3)
        parts.append(Part(second, "bold" if look == "italic" else "italic"))
    text = schema.add(
        dice.one("text", ["paragraph", "paragraph", "sentence"]), blank=0.1, untyped=0.2 * (len(parts) > 1)
    )
    parts.append(Part(text, joiner=dice.one("run-in", [" ", " ", "  "])))
    x = dice.one("inset", [0, 0, 0, 2]) * theme.em * bool(bands)
    setting = replace(filler.text_setting(draft), indent=dice.one("hang", [0, 0, 0, -1.5]) * theme.em, parting=0)
    bands += [line(parts, width, x=x, setting=setting), *_tails(draft, width, x)]
    design = Design(bands, gap=dice.one("gap", [0.6, 1, 1, 1.4]), splits=dice.chance("split", 0.8))
    if dice.trait("group_introductions", 0.3):
        design.opening = lambda: filler.paragraphs(draft, width, draft.rng.randint(0, 2))
    return design


def _definition(draft: Draft, term: Field, text: Field, width: float, x: float) -> list[Band]:
    dice, em = draft.dice, draft.theme.em
    setting = filler.text_setting(draft)
    head = Part(term, dice.one("term look", ["mono", "mono", "bold", "bold mono", "italic", ""]))
    match dice.pick("definitions", tabbed=6, below=2, run_in=2):
        case "below":
            return [line([head], width, x=x), line([Part(text)], width, x=x + 2.5 * em, setting=setting)]
        case "run_in":
            body = Part(text, joiner=dice.one("dash", [" – ", ": ", " - "]))
            return [line([head, body], width, x=x, setting=replace(setting, indent=-2 * em, parting=0))]
    tab = em * dice.between("tab", 5, 10)
    return [Band([Cell([head], x, tab), Cell([Part(text)], x + tab, width - x - tab, setting)], pushes=True)]


def manual(draft: Draft, width: float) -> Design:
    """Definition lists under one of the captions that recur in each topic."""
    dice, theme, rng = draft.dice, draft.theme, draft.rng
    x = dice.one("inset", [0, 1.8, 1.8, 3]) * theme.em
    term = draft.schema.add(dice.one("term", ["identifier", "identifier", "identifier", "term", "code"]))
    text = draft.schema.add(dice.one("text", ["sentence", "sentence", "paragraph"]))
    bands, gap = _definition(draft, term, text, width, x), dice.one("gap", [0.2, 0.3, 0.6, 1])
    ours, other = dice.stream("captions").sample(CAPTIONS, 2)
    colon, look = dice.one("colon", ["", "", ":"]), dice.one("caption look", ["bold", "bold", "bold other", "italic"])

    def section(name: str, odds: float) -> list[Block]:
        if rng.random() > odds:
            return []
        head = filler.caption(draft, name + colon, width, look)
        if name in ("Usage", "Examples"):
            return [head, filler.code(draft, width, x)]
        if name != other or not dice.trait("other_definitions", 0.6):
            return [head, *filler.paragraphs(draft, width, 1, x)]
        rows = make_rows([term, text], rng, rng.randint(1, 3))
        return [head, *(stack([*(set_band(draft, band, row) for band in bands), theme.gap(gap)]) for row in rows)]

    def opening() -> list[Block]:
        return [*section("Description", 0.9), *section("Usage", 0.8), filler.caption(draft, ours + colon, width, look)]

    def closing() -> list[Block]:
        return [*section("Details", 0.3), *section(other, 0.6), *section("Examples", 0.6)]

    return Design(bands, gap=gap, splits=True, group_size=6, opening=opening, closing=closing)


def _sentence(draft: Draft, width: float) -> Band:
    """Values among fixed words, with free text after them."""
    dice, words = draft.dice, draft.words
    kinds = dice.stream("slots").sample(
        ["person", "company", "date", "amount", "city", "code", "count", "title"], dice.whole("slots", 1, 4)
    )
    look, parts = dice.one("slot look", ["", "", "", "bold"]), []
    for index, kind in enumerate(kinds):
        fixed = words.phrase(dice.stream(f"fixed {index}"), 1 + (not index), 5)
        joiner = dice.one(f"pause {index}", [" ", " ", ", "])
        parts.append(Part(draft.schema.add(kind), look, f"{fixed if index else fixed.capitalize()} ", joiner=joiner))
    parts.append(Part(None, label=words.phrase(dice.stream("last"), 1, 4) + "."))
    parts.append(Part(draft.schema.add("paragraph", blank=0.6, untyped=1)))
    return line(parts, width, setting=filler.text_setting(draft))


def _labelled_paragraph(draft: Draft, width: float, index: int) -> Band:
    dice = draft.dice
    each = draft.schema.add(
        dice.one(f"text {index}", ["paragraph", "sentence"]), blank=0.4 * index, untyped=0.4 * index
    )
    label = each.label + dice.one("label end", [": ", ": ", ":\n", "\n", ". "])
    part = Part(each, label=label, label_look=dice.one("label look", ["bold", "bold", "bold italic", "bold accent"]))
    setting = replace(filler.text_setting(draft), parting=0)
    return replace(line([part], width, setting=setting), pad=draft.theme.lines(0.3))


def narrative(draft: Draft, width: float) -> Design:
    """Findings, motions or recommendations, here and there in untyped prose."""
    dice, rng, bands = draft.dice, draft.rng, []
    if dice.trait("numbered_label", 0.55):
        number = draft.schema.add(dice.one("number", ["serial", "serial", "code"]), untyped=0.15)
        look = dice.one("head look", [*TITLE_LOOKS, "bold large"])
        parts = [Part(number, look, f"{draft.words.title(dice.stream('label'), 1, 1)} ", look)]
        if dice.chance("titled", 0.7):
            parts.append(Part(draft.schema.add("title"), look, joiner=dice.one("joiner", [": ", " - ", ". ", " "])))
        bands.append(line(parts, width))
    if dice.trait("values_in_a_sentence", 0.4):
        bands.append(_sentence(draft, width))
    else:
        bands += [_labelled_paragraph(draft, width, index) for index in range(dice.one("texts", [1, 1, 2, 3]))]

    def between() -> list[Block]:
        plain = filler.paragraphs(draft, width, rng.choice([0, 1, 1, 2]))
        return plain + filler.sections(draft, width, rng.choice([0, 0, 0, 1, 2]))

    return Design(bands, gap=1, splits=True, group_size=2, sparse=True, opening=between, between=between)
