"""Cells and paragraphs into items. They are split where a user would: at labels, styles, separators and line ends."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from itertools import chain, groupby, pairwise

import numpy as np

from suchlike.arrays import Ints
from suchlike.layout.graph import ALIGNED, Graph
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.wording import (
    COLONS,
    LABEL_WORDS,
    could_be_label,
    reads_like_label,
    says_something,
    value_type,
)
from suchlike.records.template import Stretch
from suchlike.records.values import Speller

_SEPARATORS = frozenset("|·•▪●◦■")
_LOOSE_ENDS = re.compile(r"^[-–—,;] +| +[-–—]$|[,;]$")  # punctuation that stands between two values
_MOST_SEPARATORS = 5  # on one line of a block; more make a list, which is one value
_NUMBERING = re.compile(r"\d{1,3}[.)]")
_GLUED_LABEL = re.compile(r"([^\W\d][^:：]*[:：])(?!//)(.+)")
_HABIT = 0.3  # share of a style's stretches that another must follow, or that one is only emphasis
_TOGETHER = 0.8  # share of a label's uses in which the word before it is the same, if that is part of it
_WIDE_GAP_EM = 1.5  # justified text stretches its spaces less
_WHOLE_LINES = ("date", "time", "phone", "email")  # a line that is just one of these is seldom part of a sentence
_MOSTLY = 0.6
_MARGIN_QUANTILE = 0.9  # a few lines of another kind may share a left edge and reach further
_SLACK_EM = 1.0  # a space, and as much again for a margin that is only estimated


class Splitter:
    """`block` has a number for each word. The blocks in `cells` stand under a heading, which names all their lines."""

    def __init__(self, graph: Graph, block: Ints, cells: Set[int]) -> None:
        self._graph, self._cells, self._speller = graph, cells, Speller(graph)
        self._texts: list[str] = [graph.words.vocabulary[text] for text in graph.words.text.tolist()]
        self._line: list[int] = graph.lines.of.tolist()
        looks: dict[tuple[object, ...], int] = {}
        # Fonts change with the script or for one symbol, which no reader takes for a change of style.
        look = [looks.setdefault((round(each.size), *each[2:]), len(looks)) for each in graph.words.styles]
        self._style: list[int] = np.array(look)[graph.words.style].tolist()
        self._blocks: dict[int, list[int]] = defaultdict(list)
        for word, number in enumerate(block.tolist()):
            self._blocks[number].append(word)
        self._places: dict[str, list[int]] = defaultdict(list)
        for word, text in enumerate(self._texts):
            self._places[glued[1] if (glued := _GLUED_LABEL.fullmatch(text)) else text].append(word)
        self._habits = self._style_habits()

    def items(self) -> list[Item]:
        found = [item for number, words in self._blocks.items() for item in self._split(number, words)]
        return sorted(found, key=lambda item: item.first)

    def _split(self, block: int, words: list[int]) -> Iterator[Item]:
        separated = Counter(self._line[word] for word in words if self._texts[word] in _SEPARATORS)
        if max(separated.values(), default=0) > _MOST_SEPARATORS:
            stretches = self._stretches(words)
            yield Item(stretches, self._speller.text(stretches), self._style[words[0]])
            return
        labels = {word: end for end in words for word in self._label_ending(end, words)}
        if block in self._cells and not self._is_form(words, labels):
            labels = {}
        runs: list[list[int]] = [[]]
        for before, word in pairwise([-1, *words]):
            text = self._texts[word]
            if (text in _SEPARATORS and block not in self._cells) or (text in COLONS and word not in labels):
                runs.append([])
                continue
            if runs[-1] and self._parts(runs[-1], word, block, labels.get(before), labels.get(word)):
                runs.append([])
            runs[-1].append(word)
        for run in filter(None, runs):
            stretches = self._stretches(run)
            item = Item(stretches, self._speller.text(stretches), self._style[run[0]])
            if run[0] in labels and (glued := _GLUED_LABEL.fullmatch(item.text)):
                item.label, item.text = glued[1], glued[2].strip()
            elif run[0] in labels:
                item.is_label = True
            elif block not in self._cells:
                item.text = (
                    item.text[:-1] if _NUMBERING.fullmatch(item.text) else _LOOSE_ENDS.sub("", item.text) or item.text
                )
            yield item

    def _parts(self, run: list[int], word: int, block: int, last_label: int | None, label: int | None) -> bool:
        """Whether a word starts another item. A label is known by its last word."""
        before = run[-1]
        if label is not None:
            return label != last_label
        if last_label is not None and self._texts[before].endswith(COLONS):
            return True
        if block in self._cells:
            return self._stacked_figures(run, word)
        if self._restyles(run[0], before, word):
            return True
        if self._line[word] == self._line[before]:
            numbered = (
                len(run) == 1 and self._graph.phrases.starts[before] and _NUMBERING.fullmatch(self._texts[before])
            )
            return bool((numbered and not self._graph.glued[word]) or self._graph.gap[word] > _WIDE_GAP_EM)
        return self._breaks_on_purpose(run, word)

    def _is_form(self, words: list[int], labels: Mapping[int, int]) -> bool:
        """Whether a cell's labels open its lines. Any that run on in its text are part of that."""
        starts = {first for first, _ in self._stretches(words)}
        return all(word in starts or labels.get(word - 1) == end for word, end in labels.items())

    def _stacked_figures(self, run: list[int], word: int) -> bool:
        """Two codes, dates, times or numbers, one over the other, are not one that wraps."""
        if self._line[word] == self._line[run[-1]] or self._runs_on(run[-1]):
            return False
        lines = (self._stretches(run), [(word, int(self._graph.phrase_end(np.array(word))))])
        return all(value_type(self._speller.text(line)) not in ("text", "link") for line in lines)

    def _restyles(self, opening: int, before: int, word: int) -> bool:
        style, graph = self._style, self._graph
        if graph.glued[word] or style[word] == style[before] or not says_something(self._texts[word]):
            return False
        return (style[opening], style[word]) in self._habits

    def _breaks_on_purpose(self, run: list[int], word: int) -> bool:
        """Where most lines end early, as in addresses, one that fills its width is no sign of wrapping."""
        before, graph = run[-1], self._graph
        if self._texts[run[0] - 1].endswith(COLONS) and not graph.lines.starts[run[0]]:
            return bool(graph.x0[word] < graph.x0[run[0]] - ALIGNED and self._would_fit(before, word))
        lines = (self._stretches(run)[-1], (word, int(graph.phrases.last[graph.phrases.of[word]])))
        if any(value_type(self._speller.text([line])) in _WHOLE_LINES for line in lines) and not self._runs_on(before):
            return True
        if self._runs_on(before) or self._texts[word][0].islower():
            return False
        if all(first == last for first, last in lines) and value_type(self._texts[word]) == "code":
            return True
        early = self._early_ends[self._margin_key(word)]
        return early > _MOSTLY or self._would_fit(before, word)

    def _runs_on(self, word: int) -> bool:
        return self._texts[word].endswith((",", "-", ";", "&", "/"))

    def _would_fit(self, before: int, word: int) -> bool:
        graph = self._graph
        wanted = graph.x1[word] - graph.x0[word] + _SLACK_EM * graph.em[word]
        return bool(graph.x1[before] + wanted < self._margins[self._margin_key(word)])

    @cached_property
    def _breaks(self) -> list[tuple[int, Stretch]]:
        """The last word of each line that its block follows with another, and that line."""
        pairs = (pairwise(self._stretches(words)) for words in self._blocks.values())
        return [(upper[1], lower) for upper, lower in chain.from_iterable(pairs)]

    @cached_property
    def _early_ends(self) -> dict[tuple[int, int], float]:
        fits = defaultdict(list)
        for end, (start, _) in self._breaks:
            fits[self._margin_key(start)].append(self._would_fit(end, start))
        return {key: sum(each) / (len(each) + 1) for key, each in fits.items()}

    def _margin_key(self, word: int) -> tuple[int, int]:
        return self._style[word], round(float(self._graph.x0[word]) / ALIGNED / 2)

    @cached_property
    def _margins(self) -> dict[tuple[int, int], float]:
        """How far the lines reach that are followed, in their block, by one of each style and left edge."""
        reaches = defaultdict(list)
        for end, (start, last) in self._breaks:
            reaches[self._margin_key(start)].append(float(self._graph.x1[[end, last]].max()))
        return {key: float(np.quantile(each, _MARGIN_QUANTILE, method="higher")) for key, each in reaches.items()}

    def _style_habits(self) -> set[tuple[int, int]]:
        """The changes of style that the document makes as a rule."""
        stretches: Counter[int] = Counter()
        changes: Counter[tuple[int, int]] = Counter()
        for words in self._blocks.values():
            styles = [style for style, _ in groupby(self._style[word] for word in words)]
            stretches.update(set(styles))
            changes.update(set(pairwise(styles)))
            changes.subtract(2 * list(self._alternations(words)))
        return {pair for pair, count in changes.items() if count >= _HABIT * stretches[pair[0]]}

    def _alternations(self, words: list[int]) -> set[tuple[int, int]]:
        """Changes that go to and fro within lines, as between names and their affiliations: a list is one value."""
        within = (pair for pair in pairwise(words) if self._line[pair[0]] == self._line[pair[1]])
        seen = Counter((self._style[one], self._style[other]) for one, other in within)
        return {pair for pair, count in seen.items() if count > 1 and seen[pair[::-1]]}

    def _label_ending(self, end: int, words: list[int]) -> range:
        """The words of the label whose colon this word holds, if it is one."""
        graph, texts = self._graph, self._texts
        glued = _GLUED_LABEL.fullmatch(texts[end])
        ending = glued[1] if glued else texts[end]
        if not ending.endswith(COLONS) or (ending in COLONS and graph.phrases.starts[end]):
            return range(0)
        floor, bare = end, not says_something(ending)
        while floor - 1 in words and not texts[floor - 1].endswith(COLONS) and not graph.lines.starts[floor]:
            if not (bare and floor == end) and (graph.phrases.starts[floor] or self._restyled(floor)):
                break
            floor -= 1
        others = self._places[ending]
        if bare:
            others = [each for each in others if texts[each - 1] == texts[end - 1]]
        start = end
        while start > floor and _TOGETHER * len(others) <= sum(
            texts[each - (end - start) - 1] == texts[start - 1] for each in others if each > end - start
        ):
            start -= 1
        set_apart = end + 1 == len(texts) or graph.phrases.starts[end + 1] or self._restyled(end + 1)
        opens = floor == words[0] or graph.phrases.starts[floor] or self._restyled(floor)
        if opens and end - floor < LABEL_WORDS and not any(map(str.isdigit, "".join(texts[floor:end]))):
            text = " ".join([*texts[floor:end], ending])
            if (set_apart and (start == floor or self._restyled(end + 1))) or (
                len(others) == 1 and reads_like_label(text)
            ):
                return range(floor, end + 1) if could_be_label(text) else range(0)
        if len(others) == 1:
            after_value = end == floor or any(map(str.isdigit, texts[end - 1]))
            return range(end, end + 1) if after_value and reads_like_label(ending) else range(0)
        while start < end and not could_be_label(texts[start]):
            start += 1
        text = " ".join([*texts[start:end], ending])
        in_prose = text[0].islower() and start > floor and not reads_like_label(text)
        return range(start, end + 1) if could_be_label(text) and not in_prose else range(0)

    def _restyled(self, word: int) -> bool:
        return word < len(self._style) and self._style[word] != self._style[word - 1]

    def _stretches(self, words: list[int]) -> list[Stretch]:
        stretches = [(words[0], words[0])]
        for before, word in pairwise(words):
            if word == before + 1 and self._line[word] == self._line[before]:
                stretches[-1] = (stretches[-1][0], word)
            else:
                stretches.append((word, word))
        return stretches
