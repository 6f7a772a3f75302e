"""The attributes of the graph's nodes as one table of numbers, and its relations by name."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from suchlike.arrays import Flags, Floats, Ints, intern, latest, median, table, tally
from suchlike.layout import spelling
from suchlike.layout.graph import LEADING_EM, Graph
from suchlike.layout.spelling import Kind
from suchlike.layout.totals import add_up, say_total

ABSENT = -1000.0  # every trait of a word that is not there
TEXTS = ("text", "phrase_text", "line_text")
SYMBOLS = (*TEXTS, "shape", "form", "initial", "final", "font", "style")
# How far two measures may differ and still be half alike. Other traits are equal or not.
TOLERANCES = {
    **dict.fromkeys(("x0", "x1", "phrase_x0", "phrase_x1", "phrase_middle", "indent", "rise"), 2.0),
    "y": 6.0,
    "size": 0.4,
    **dict.fromkeys(("gap", "gap_above", "gap_below", "line_gap", "next_line_gap"), 0.1),
    **dict.fromkeys(("phrase_length", "line_length", "block_lines", "recurrence", "phrase_recurrence"), 0.5),
    **dict.fromkeys(("phrases_in_line", "words_to_end"), 1.0),
    **dict.fromkeys(("stacked", "sums_above", "sums_below", "numeric_share"), 0.2),
}
MILESTONES = ("words", "phrases", "lines", "paragraphs", "blocks", "styles", "colons", "punctuation")
_FAR_EM = 30  # stands for an infinite gap


def damp(ems: Floats) -> Floats:
    """A distance on a scale that tells small ones apart and large ones hardly."""
    return np.log1p(np.clip(ems, 0, _FAR_EM))


def _says_continued(label: str) -> bool:
    return len(label) > 1 and not label[0].isdigit() and bool(spelling.CONTINUED.search(label))


class Traits:
    """Each trait has a value for each word, and a last one for no word. Text is held as its number in `symbols`."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.symbols: dict[str, int] = {}
        columns = self._of_text() | self._of_style() | self._of_place() | self._of_phrase() | self._of_line()
        values = np.full((len(columns), len(graph) + 1), ABSENT, np.float32)
        for row, column in zip(values, columns.values(), strict=True):
            row[:-1] = column
        self._values: dict[str, Floats] = dict(zip(columns, values, strict=True))
        self.relations = self._relate()

    def __getitem__(self, name: str) -> Floats:
        return self._values[name]

    def of(self, words: Ints, names: tuple[str, ...]) -> Floats:
        """Some traits of some words, fit to be fed to a model: those of no word are -1."""
        values: Floats = np.array([self._values[name].take(words) for name in names])
        np.maximum(values, -1, out=values)
        return values.T

    @cached_property
    def texts(self) -> list[str]:
        """The symbols by their numbers."""
        return list(self.symbols)

    @cached_property
    def depth(self) -> Floats:
        """For each word, how many more brackets have been opened than closed before it."""
        return np.cumsum(np.append(0, self["brackets"][:-1]))

    @cached_property
    def milestones(self) -> Floats:
        """Running counts of MILESTONES. The difference between two words' rows measures the way between them."""
        graph = self.graph
        opens = graph.lines.starts
        marks = table(
            np.ones(len(graph)),
            graph.phrases.starts,
            opens,
            opens & (self["line_gap"][:-1] > damp(np.array(LEADING_EM))),
            graph.phrases.starts & (self["starts_block"][:-1] > 0),
            self["starts_style"][:-1],
            np.roll(self["colon"][:-1], 1),
            np.roll(self["stop"][:-1] + self["comma"][:-1] + self["punctuation"][:-1] > 0, 1),
        )
        return np.ascontiguousarray(np.cumsum(marks, axis=0))

    def _of_text(self) -> dict[str, NDArray[np.generic]]:
        graph, spellings = self.graph, self.graph.sheet.spellings
        text = intern(graph.labels, self.symbols)[graph.words.text]
        shape = spellings.shape[graph.words.text]
        return {
            "text": text,
            "shape": intern(spellings.shapes, self.symbols)[shape],
            "form": intern(map(spelling.form, spellings.shapes), self.symbols)[shape],
            "initial": intern((each[:1] for each in spellings.shapes), self.symbols)[shape],
            "final": intern((each[-1:] for each in spellings.shapes), self.symbols)[shape],
            "kind": graph.kind,
            "numeric": graph.numeric,
            "lower": graph.kind == Kind.LOWER,
            "punctuation": graph.kind == Kind.PUNCTUATION,
            "colon": np.array([each.endswith((":", "：")) for each in spellings.shapes])[shape],
            "stop": np.array([each.endswith((".", "。", "!", "?")) for each in spellings.shapes])[shape],
            "comma": np.array([each.endswith((",", "-", "/", "&", ";", "、")) for each in spellings.shapes])[shape],
            "marks": np.array(list(map(spelling.marks, spellings.shapes)))[shape],
            "brackets": np.array([each.count("(") - each.count(")") for each in spellings.shapes])[shape],
            "length": np.log(np.fromiter(map(len, graph.labels), np.float32).clip(1, 12))[graph.words.text] / 2,
            "continued": np.array([_says_continued(each) for each in graph.labels])[graph.words.text],
            "recurrence": np.log(np.bincount(text)[text]) / 2,
        }

    def _of_style(self) -> dict[str, NDArray[np.generic]]:
        styles, style = self.graph.words.styles, self.graph.words.style
        names = (f"{s.font} {s.size:.0f}{' bold' * s.bold}{' italic' * s.italic} #{s.colour:06x}" for s in styles)
        named = intern(names, self.symbols)[style]
        return {
            "style": named,
            "font": intern((each.font for each in styles), self.symbols)[style],
            "size": self.graph.em,
            "bold": np.array([each.bold for each in styles])[style],
            "italic": np.array([each.italic for each in styles])[style],
            "colour": np.array([each.colour for each in styles])[style],
            "size_step": np.clip(np.rint(np.log(self.graph.em / median(self.graph.em)) * 6), -1, 3),
            "starts_style": named != np.roll(named, 1),
        }

    def _of_place(self) -> dict[str, NDArray[np.generic]]:
        graph, word = self.graph, np.arange(len(self.graph))
        phrase, line = graph.phrases.of, graph.lines.of
        edge = np.rint(graph.x0).astype(np.int64) + graph.words.page * 100_000
        in_order = np.diff(graph.words.drawn, prepend=-1) == 1
        return {
            "x0": graph.x0,
            "x1": graph.x1,
            "y": graph.y,
            "column": graph.column,
            "indent": graph.x0 - graph.x0[graph.lines.first][line],
            "rise": graph.y[graph.lines.first][line] - graph.y,
            "gap": damp(graph.gap),
            "glued": graph.glued,
            "starts_line": graph.lines.starts,
            "starts_phrase": graph.phrases.starts,
            "starts_run": (graph.words.run != np.roll(graph.words.run, 1)) | ~in_order,
            "in_order": in_order,
            "ruled": graph.ruled,
            "stacked": 1 - 1 / np.sqrt(tally(edge)),
            "place_in_phrase": np.minimum(word - graph.phrases.first[phrase], 6),
            "words_to_end": np.minimum(graph.phrases.last[phrase] - word, 6),
        }

    def _of_phrase(self) -> dict[str, NDArray[np.generic]]:
        graph = self.graph
        heads, tails, own = graph.phrases.first, graph.phrases.last, np.arange(len(graph.phrases))
        text, line = intern(graph.phrase_labels, self.symbols), graph.lines.of[heads]
        above, below = graph.above[heads], graph.below[heads]
        columns: dict[str, NDArray[np.generic]] = {
            "phrase_text": text,
            "phrase_kinds": np.bitwise_or.reduceat(1 << graph.kind, heads),
            "phrase_length": np.log(np.fromiter(map(len, graph.phrase_labels), np.float32, len(heads)) + 1),
            "phrase_recurrence": np.log(np.bincount(text)[text]) / 2,
            "phrase_x0": graph.x0[heads],
            "phrase_x1": graph.x1[tails],
            "phrase_middle": (graph.x0[heads] + graph.x1[tails]) / 2,
            "phrases_before": own - graph.phrases.of[graph.lines.first][line],
            "phrases_after": graph.phrases.of[graph.lines.last][line] - own,
            "gap_above": damp(graph.drop(above, heads)),
            "gap_below": damp(graph.drop(heads, below)),
            "rule_above": (graph.rules_between(heads, above) > 0) & (above >= 0),
            "rule_below": (graph.rules_between(heads, below) > 0) & (below >= 0),
            "aligned": graph.aligned,
            "like_above": graph.stack != own,
            "starts_block": graph.block == own,
            "block_lines": np.log(np.bincount(graph.block)[graph.block]),
        }
        return {name: values[graph.phrases.of] for name, values in columns.items()}

    def _of_line(self) -> dict[str, NDArray[np.generic]]:
        graph = self.graph
        heads, line = graph.lines.first, graph.lines.of[graph.phrases.first]
        phrases = np.bincount(line)
        numbers = np.bincount(line, graph.numeric[graph.phrases.first])
        gap = damp(graph.drop(np.append(-1, heads[:-1]), heads))
        looks = (graph.words.style[heads].tolist(), phrases.tolist(), numbers.astype(np.intp).tolist())
        above, below = add_up(graph)
        text = intern(graph.line_labels, self.symbols)
        columns: dict[str, NDArray[np.generic]] = {
            "line_text": text,
            "line_recurs": np.bincount(text)[text] > 1,
            "line_type": intern(zip(*looks, np.rint(graph.x0[heads] / 4).tolist(), strict=True), {}),
            "line_length": np.log(graph.lines.last - heads + 1),
            "phrases_in_line": phrases,
            "numeric_share": numbers / phrases,
            "line_gap": gap,
            "next_line_gap": np.roll(gap, -1),
            "furniture": graph.furniture,
            "says_total": say_total(graph),
            "sums_above": above,
            "sums_below": below,
            "page": graph.words.page[heads],
        }
        return {name: values[graph.lines.of] for name, values in columns.items()}

    def _relate(self) -> dict[str, Ints]:
        graph, word = self.graph, np.arange(len(self.graph))
        line, heads = graph.lines.of, graph.lines.first
        head, tail = graph.phrases.first[graph.phrases.of], graph.phrases.last[graph.phrases.of]
        wordy: Flags = self["numeric_share"][heads] == 0
        several: Flags = self["phrases_in_line"][heads] > 1
        recurs: Flags = (self["line_recurs"][heads] > 0) & ~graph.furniture
        return {
            "self": word,
            "left": word - 1,
            "second_left": np.maximum(word - 2, -1),
            "right": np.append(word[1:], -1),
            "phrase_start": head,
            "phrase_end": tail,
            "phrase_before": np.where(graph.lines.starts[head], -1, head - 1),
            "phrase_after": np.where(graph.lines.last[line] == tail, -1, tail + 1),
            "line_start": heads[line],
            "line_end": graph.lines.last[line],
            "above": graph.above,
            "below": graph.below,
            "line_before": graph.line_start(line - 1),
            "second_line_before": graph.line_start(line - 2),
            "line_after": graph.line_start(line + 1),
            "header": graph.header,
            "superior": graph.superior,
            "table_header": graph.line_start(latest(wordy & several)[line]),
            "caption": graph.line_start(latest(wordy & recurs & ~several)[line]),
            "label": latest(self["colon"][:-1] > 0),
        }
