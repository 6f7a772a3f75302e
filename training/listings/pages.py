"""A whole listing page: sections of items amid navigation, advertisements and look-alikes."""

from random import Random
from typing import NamedTuple

from training.listings.items import Site
from training.listings.values import ORIGIN, sentence, title, word, words
from training.reports.dice import Dice

_ROW_ITEMS = 3


class Listing(NamedTuple):
    html: str
    rows: list[dict[str, str]]
    traits: list[str]


def listing(seed: int, page: int = 0, *, items: int | None = None) -> Listing:
    """The pages of one seed are siblings."""
    site, random = Site(Dice(f"listing {seed}")), Random(f"{seed} {page}")
    dice, rows, main = site.dice, list[dict[str, str]](), ""
    grouping = dice.pick("groups", none=3, headings=1, sections=1)
    groups = 1 if grouping == "none" else random.randint(3, 5)
    for _ in range(groups):
        heading = words(random, 1, 3).title() if groups > 1 else ""
        count = (items or random.randint(10, 30)) // groups + random.randint(0, 2)
        markup, own = _group(site, random, heading, count)
        rows += own
        main += f"<section>{markup}</section>" if grouping == "sections" and not _is_table(site) else markup
    if _is_table(site):
        names = ["group"] * _spans(site, groups > 1) + ["title"] * (site.layout == "table") + site.fields
        main = f"<table><tr>{''.join(f'<th>{name.title()}</th>' for name in names)}</tr>{main}</table>"
    menu = "".join(f'<li><a href="/{word(random)}">{title(random)}</a></li>' for _ in range(7))
    html = (
        f'<!doctype html><meta charset="utf-8"><link rel="canonical" href="{ORIGIN}/list">'
        f'<style>.gone {{display: none}}</style><body class="page-{word(random)}"><div><ul>{menu}</ul></div>'
        f"<h1>{title(random)}</h1>{f'<p>{sentence(random)}</p>' * (page == 0)}"
        f'<div id="main"{site.named("results")}>{main}</div>{_sidebar(site, random)}'
        f'<p class="gone">{sentence(random)}</p><script>let x = 1</script><footer><p>{sentence(random)}</p></footer>'
    )
    return Listing(html, rows, sorted(dice.traits))


def _is_table(site: Site) -> bool:
    return site.layout in ("table", "two_rows")


def _spans(site: Site, grouped: bool) -> bool:
    return grouped and site.layout == "table" and site.dice.trait("rowspans", 0.5)


def _group(site: Site, random: Random, heading: str, count: int) -> tuple[str, list[dict[str, str]]]:
    items = [site.item(random) for _ in range(count)]
    rows = [({"group": heading} if heading else {}) | site.answer(item) for item in items]
    lead = f'<td rowspan="{count}">{heading}</td>' * _spans(site, bool(heading))
    parts = [site.markup(item, random, number, lead * (number == 0)) for number, item in enumerate(items)]
    if not lead and site.layout != "terms" and site.dice.trait("advertisements", 0.3):
        form = '<tr><td colspan="9">{}</td></tr>' if _is_table(site) else '<div class="ad">{}</div>'
        for at in range(4, count, 6):
            parts[at] += form.format(f'<small>Advertisement</small> <a href="/ad">{title(random)}</a>')
    if _is_table(site):
        return f'<tr><th colspan="9">{heading}</th></tr>' * bool(heading and not lead) + "".join(parts), rows
    if site.layout == "cards" and site.dice.trait("grid", 0.3):
        parts = [site.element("div", "row", "".join(parts[at : at + _ROW_ITEMS])) for at in range(0, count, _ROW_ITEMS)]
    tag = {"terms": "dl", "breaks": "ul", "run": "ul"}.get(site.layout, "div")
    return f"<h2>{heading}</h2>" * bool(heading) + site.element(tag, "list", "\n".join(parts)), rows


def _sidebar(site: Site, random: Random) -> str:
    if not site.dice.trait("sidebar", 0.5):
        return ""
    entries = ""
    for item in (site.item(random) for _ in range(4)):
        first = site.fields[0]
        name = site.element("h4", "name", f'<a href="{item["link"][0]}">{item["title"][0]}</a>')
        entries += site.element("div", "teaser", name + site.element("p", first, " ".join(item[first])))
    tag = site.dice.one("sidebar tag", ["aside", "div"])
    return f'<{tag} id="side"{site.named("sidebar")}><h2>Popular</h2>{entries}</{tag}>'
