"""One item of a listing as markup, in the manner of its site."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from training.listings.values import FIELDS, ORIGIN, title, word
from training.reports.dice import Dice

_UTILITIES = ("text-sm", "mt-2", "flex", "font-bold", "text-gray", "px-4", "truncate", "italic", "block")
Item = dict[str, list[str]]


@dataclass(frozen=True)
class Site:
    dice: Dice

    @cached_property
    def layout(self) -> str:
        return self.dice.pick("layout", cards=5, table=2, two_rows=1, terms=1, breaks=1, run=1, facts=1)

    @cached_property
    def naming(self) -> str:
        return self.dice.pick("classes", plain=3, utility=1, hashed=1, absent=2)

    @cached_property
    def fields(self) -> list[str]:
        return self.dice.stream("fields").sample(list(FIELDS), self.dice.whole("count", 2, 5))

    @cached_property
    def labelled(self) -> bool:
        return self.layout in ("run", "facts") or (self.layout != "table" and self.dice.trait("labels", 0.25))

    def named(self, name: str, *more: str) -> str:
        """The class attribute of a part."""
        random = self.dice.stream(name)
        names = {
            "plain": [name],
            "utility": random.sample(_UTILITIES, 3),
            "hashed": [f"css-{random.getrandbits(24):x}"],
            "absent": [],
        }[self.naming]
        return f' class="{classes}"' if (classes := " ".join(filter(None, [*names, *more]))) else ""

    def element(self, tag: str, name: str, inner: str, *more: str) -> str:
        return f"<{tag}{self.named(name, *more)}>{inner}</{tag}>"

    def item(self, random: Random) -> Item:
        item = {"title": [title(random)], "link": [f"/item/{word(random)}"], "image": [f"/img/{word(random)}.jpg"]}
        # With neither classes nor labels, only one gap can be placed.
        optional = self.fields[-1:] if self.naming == "absent" and not self.labelled else self.fields[1:]
        for name in self.fields:
            absent = name in optional and self.dice.trait(f"optional {name}", 0.35) and random.random() < 0.3
            item[name] = [] if absent else FIELDS[name](random)
        return item

    def answer(self, item: Item) -> dict[str, str]:
        typed = [name for name in self.fields if self.dice.chance(f"typed {name}", 0.8) or name == self.fields[0]]
        typed += [name for name in ("link", "image") if self.dice.trait(name, 0.15)]
        row = {name: " ".join(item[name]) for name in ("title", *typed)}
        if "link" in row and self.dice.trait("absolute", 0.4):
            row["link"] = ORIGIN + row["link"]
        return row

    def markup(self, item: Item, random: Random, number: int, lead: str = "") -> str:
        promoted = self.dice.trait("promoted", 0.4) and random.random() < 0.15
        more = ["featured" * promoted, ("odd", "even")[number % 2] * self.dice.trait("striped", 0.25)]
        more.append(f"post-{random.randint(1, 9999)} tag-{word(random)}" * self.dice.trait("own classes", 0.15))
        head = self._title(item, random) + ' <span class="badge">Sponsored</span>' * promoted
        picture = f'<img src="{item["image"][0]}" alt="{item["title"][0]}">'
        values = {name: self._value(name, item[name], random) for name in self.fields}
        filled = {name: value for name, value in values.items() if value}
        if self.layout in ("table", "two_rows"):
            cells = "".join(self.element("td", name, self._label(name) * bool(v) + v) for name, v in values.items())
            if self.layout == "table":
                return self.element("tr", "row", f"{lead}<td>{picture}{head}</td>{cells}", *more)
            first = f'<td colspan="{len(values)}">{picture}{head}</td>'
            return self.element("tr", "row", first, *more) + f"<tr>{cells}</tr>"
        if self.layout == "terms":
            details = "".join(self.element("dd", name, self._label(name) + value) for name, value in filled.items())
            return self.element("dt", "term", picture + head, *more) + details
        if self.layout in ("breaks", "run"):
            joint = "<br>" if self.layout == "breaks" else self.dice.one("joint", [" | ", " ", " · "])
            text = joint.join(self._label(name) + value for name, value in filled.items())
            return self.element("li", "entry", f"{picture}<b>{head}</b><br>{text}", *more)
        inner = picture + self.element(self.dice.one("title", ["h3", "div", "h4"]), "name", head) + self._body(filled)
        card = self.element(self.dice.one("card", ["div", "article"]), "card", inner, *more)
        return f'<div class="promo">{card}</div>' if promoted and self.dice.trait("wrapped", 0.5) else card

    def _body(self, filled: dict[str, str]) -> str:
        if self.layout == "facts":
            tag, row = self.dice.one(
                "facts", [("dl", "<dt>{}</dt><dd>{}</dd>"), ("table", "<tr><th>{}</th><td>{}</td></tr>")]
            )
            return self.element(tag, "facts", "".join(row.format(name.title(), text) for name, text in filled.items()))
        tags = {name: self.dice.one(f"tag {name}", ["div", "p", "span"]) for name in filled} | {"summary": "div"}
        parts = [self.element(tags[name], name, self._label(name) + value) for name, value in filled.items()]
        return self.element("div", "details", " ".join(parts)) + "<button>Add to basket</button>"

    def _label(self, name: str) -> str:
        return self.dice.one("label", ["{}: ", "<b>{}:</b> "]).format(name.title()) * self.labelled

    def _title(self, item: Item, random: Random) -> str:
        full = item["title"][0]
        shown = self._highlighted(full, random)
        if self.dice.trait("split title", 0.15):
            make, _, model = full.partition(" ")
            shown = f"{self.element('span', 'make', make)} {self.element('span', 'model', model)}"
        return f'<a href="{item["link"][0]}" title="{full}">{shown}</a>'

    def _highlighted(self, text: str, random: Random) -> str:
        odds = 0.15 * self.dice.trait("highlights", 0.25)
        return " ".join(f"<em>{each}</em>" if random.random() < odds else each for each in text.split())

    def _value(self, name: str, parts: list[str], random: Random) -> str:
        if name == "tags":
            return " ".join(self.element("a", "tag", part) for part in parts)
        if name == "summary":
            form = "<p>{}</p>" if self.layout not in ("run", "breaks") and not self.labelled else "{} "
            return "".join(form.format(self._highlighted(part, random)) for part in parts)
        if name == "price" and parts and self.dice.trait("split price", 0.4):
            return self.element("span", "sign", parts[0][0]) + self.element("span", "amount", parts[0][1:])
        if name == "author" and parts and self.dice.trait("linked", 0.5) and random.random() < 0.6:
            return f'<a href="/by/{word(random)}">{parts[0]}</a>'
        return (" " if self.layout == "run" else "<br>").join(parts)
