"""A table with its title and notes."""

from collections.abc import Callable

from training.pages import listings
from training.pages.captions import caption, notes
from training.pages.ink import WHITE, Block, framed
from training.pages.look import ENCLOSING, Look, choose_look, choose_ruling
from training.pages.pen import Pen
from training.pages.sheet import Sheet
from training.pages.statistics import folded, statement, statistics
from training.pages.table import lay_out
from training.pages.theme import Theme

Content = Callable[[Pen, int, int, bool], Sheet]
CONTENTS: dict[Content, float] = {
    statistics: 54,
    statement: 6,
    folded: 2,
    listings.entities: 15,
    listings.sentences: 16,
    listings.pairs: 8,
    listings.marks: 4,
    listings.invoice: 3,
}


def _sheet(theme: Theme, content: Content, rows: int, width: float, design: int) -> tuple[Sheet, Look]:
    """Tables of one `design` share their look, as those of one document do."""
    pen, designer = theme.pen, Pen(design)
    typed = designer.chance(0.7 if theme.typewritten else 0.008)
    if typed:
        ruling = designer.one("booktabs", "booktabs", "head rule", "head rule", "bare", "open groups")
    else:
        ruling = choose_ruling(designer)
    if content is listings.pairs or (content is listings.sentences and designer.chance(0.5)):
        typed, ruling = False, designer.choice(ENCLOSING)
    if content is statement and not typed and designer.chance(0.7):
        ruling = designer.one("ledger", "ledger", "head rule", "booktabs")
    look = choose_look(theme, designer, ruling, typed)
    dense = content is statistics and width > 380 and designer.chance(0.55 if rows > 17 else 0.2)
    if dense:
        look.style = look.style._replace(size=min(look.style.size, designer.one(6.5, 7, 7.5, 8, 9)))
    most = max(2, min(16, int(width / look.style.size / 3.4)))
    columns = min(most, pen.weighted({2: 9, 3: 17, 4: 18, 5: 16, 6: 12, 7: 9, 8: 6, 9: 5, 11: 4, 13: 3, 16: 2}))
    sheet = content(pen, rows, pen.randint(min(7, most), most) if dense else columns, look.boxed)
    if sheet.needs_rules and "rows" not in look.horizontals and not ("head" in look.horizontals and sheet.heads):
        look = choose_look(theme, designer, designer.choice(ENCLOSING), False)
    return sheet, look


def _boxed(theme: Theme, block: Block, width: float, look: Look, fill: int | None) -> Block:
    return framed(block, width, 0.3 * theme.em, fill, look.ink, look.weight)


def table(
    theme: Theme,
    width: float,
    room: float,
    design: int,
    rows: int,
    *,
    content: Content | None = None,
    continued: bool = False,
) -> Block:
    """A table of up to `rows` rows, or an empty block if none fits. A `continued` one began on the page before."""
    pen, em = theme.pen, theme.em
    sheet, look = _sheet(theme, content or Pen(design + 1).weighted(CONTENTS), rows, width, design)
    if len(sheet.rows) > sheet.heads + 2 and pen.chance(0.6 if continued else 0.025):
        del sheet.rows[: sheet.heads]
    titled, noted = not continued and not content and pen.chance(0.76), not content and pen.chance(0.48)
    housing = pen.pick(none=86, frame=6, boxes=14 * ("outer" in look.verticals)) if titled else "none"
    pad = pen.uniform(0.4, 1.2) * em * (housing == "frame")
    inner = width - 2 * pad
    laid = lay_out(theme, sheet, look, inner, room - 2 * pad - em * (3.2 * titled + 2 * noted))
    if not laid:
        return Block()
    grid, own_width, cut = laid
    x = (inner - own_width) * pen.one(0, 0.5, 0.5, pen.random() / 3)
    if housing == "boxes" and own_width > 14 * em:
        dark = pen.chance(0.25)
        title = caption(theme, "Table", own_width - 0.6 * em, WHITE if dark else None)
        whole = _boxed(theme, title, own_width, look, theme.accent if dark else pen.one(None, theme.tint)).add(grid)
        foot = _boxed(theme, notes(theme, own_width - 0.6 * em, look.style), own_width, look, None)
        if noted and whole.height + foot.height <= room:
            whole.add(foot)
        return Block().put(whole, x) if whole.height <= room + em else Block()
    left, measure = (x, own_width) if own_width > 16 * em and pen.chance(0.65) else (0, inner)
    whole, below = Block(), pen.chance(0.1)
    title = caption(theme, "Table", measure) if titled else Block()
    if not below:
        whole.add(title, left)
    whole.add(grid, x, pen.spread(0.12, 1.3) * em)
    if below and titled:
        whole.add(title, left, pen.uniform(0.3, 1) * em)
    if noted and (not cut or pen.chance(0.6)):
        gap = pen.spread(0.15, 1.1) * em
        foot = notes(theme, measure, look.style).cut(room - 2 * pad - whole.height - gap)
        whole.add(foot, left, gap)
    if pad:
        whole = framed(whole, width, pad, None, pen.one(0, theme.accent), pen.one(0.5, 1, 1.5))
    return whole if whole.height <= room + em else Block()
