"""From typed examples to a wrapper."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace

from suchlike.errors import SuchlikeWarning
from suchlike.layout.spelling import squeeze
from suchlike.read.document import Document
from suchlike.read.source import Source
from suchlike.records.attempt import attempt
from suchlike.records.examples import Like, read_examples
from suchlike.records.guesses import Guess
from suchlike.records.sketch import measure
from suchlike.records.template import Template
from suchlike.records.wrapper import Wrapper

_TRIED = 4  # examples that each get a turn as the pattern for the rest


def learn(document: Source | Document, *, like: Like) -> Wrapper:
    """Learn a wrapper from a record of a PDF, typed as a mapping of fields to text, or kept in a CSV file.

    >>> learn("report.pdf", like=[{"name": "Gold Crest", "beds": "35"}])
    <Wrapper of name, beds>
    """
    fields, examples = read_examples(like)
    document = Document.read(document)
    if len(examples) > 1:
        wrapper = _from_several(document, fields, examples)
    else:
        only = attempt(document, examples[0])
        doubts = [f"the wrapper does not return its own example's {', '.join(only.missed)}"] if only.missed else []
        wrapper = Wrapper(fields, doubts, only.frame, only.template)
    for doubt in wrapper.doubts:
        warnings.warn(f"{document.name}: {doubt}. Try another row as the example.", SuchlikeWarning, stacklevel=2)
    return wrapper


def _from_several(document: Document, fields: list[str], examples: Sequence[Mapping[str, str]]) -> Wrapper:
    """The wrapper of the example that returns most of them, with the fields that only the others have."""
    attempts: dict[int, Guess] = {}

    def attempted(index: int) -> Guess:
        if index not in attempts:
            attempts[index] = attempt(document, examples[index])
        return attempts[index]

    fullest = sorted(range(len(examples)), key=lambda index: -len(examples[index]))
    outcomes = []
    for index in fullest[:_TRIED]:
        frame, template = attempted(index).frame, attempted(index).template
        for other in fullest:
            if examples[other].keys() - {node.name for node in template.nodes}:
                frame = replace(frame, cuts=sorted({*frame.cuts, *attempted(other).frame.cuts}))
                template = _united(template, attempted(other).template)
        wrapper = Wrapper(fields, [], frame, template)
        found = {_key(fields, record) for record in wrapper.extract(document)}
        missed = [str(number) for number, each in enumerate(examples, 1) if _key(fields, each) not in found]
        if not missed:
            return wrapper
        outcomes.append((missed, wrapper))
    missed, wrapper = min(outcomes, key=lambda outcome: len(outcome[0]))
    return replace(wrapper, doubts=[f"the wrapper does not return its own example {', '.join(missed)}"])


def _key(fields: list[str], row: Mapping[str, str | None]) -> tuple[str, ...]:
    return tuple(squeeze(row.get(name) or "") for name in fields)


def _united(template: Template, other: Template) -> Template:
    """A template with the nodes that only another has, each placed by the nearest node that both have."""
    own = {node.name: node for node in template.nodes}
    common = [node for node in other.nodes if node.name in own]
    nodes = list(template.nodes)
    for node in other.nodes:
        if node.name not in own and common:
            guide = min(common, key=lambda each: (abs(each.line - node.line), abs(each.place - node.place)))
            mine = own[guide.name]
            way = {name: count - guide.way[name] + mine.way[name] for name, count in node.way.items()}
            line, page = node.line - guide.line + mine.line, node.page - guide.page + mine.page
            nodes.append(replace(node, line=line, page=page, way=way))
    order = sorted(nodes, key=lambda node: (node.line, measure(node.start, "x0")))
    return replace(template, nodes=[replace(node, place=order.index(node)) for node in nodes])
