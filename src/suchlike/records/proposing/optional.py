"""Fields that the fullest record lacks. Other records that have them become further examples."""

from collections.abc import Iterable, Iterator, Sequence

from suchlike.records.examples import MAX_FIELDS
from suchlike.records.proposing.fields import example_of
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.repeats import Repeats
from suchlike.records.proposing.trial import Trial

_FURTHER = 2  # examples: each is learned in its own right, which takes time


def with_optional_fields(
    repeats: Repeats, fields: Sequence[Item], trial: Trial, context: int
) -> list[dict[str, str | None]]:
    """The trial's example, in which `context` names precede the `fields`, comes first. All have the same names."""
    names, examples = list(trial.example), [trial.example]
    items = dict(zip(names[context:], fields, strict=False))
    for _ in range(_FURTHER):
        row, added = max(_further(repeats, items, trial), key=lambda each: len(each[1]), default=({}, {}))
        if not added or len(names) + len(added) > MAX_FIELDS:
            break
        examples.append(row | {name: item.text for name, item in added.items()})
        for name, item in added.items():
            names.insert(context + sum(_before(repeats, each, item) for each in items.values()), name)
            items[name] = item
    return [{name: example.get(name) for name in names} for example in examples]


def _further(
    repeats: Repeats, known: dict[str, Item], trial: Trial
) -> Iterator[tuple[dict[str, str], dict[str, Item]]]:
    """Each matched record with the named values that it lacks, if the match has all else as it is printed."""
    have = {repeats.part_of(item) for item in known.values()}
    taken = {name.casefold() for name in (*known, *trial.example)}
    rows = {_letters(row.get(name, "") for name in known): row for row in trial.rows}
    for unit in repeats.typical():
        old = [item for item in unit if repeats.parts[item] in have]
        new = [item for item in unit if item not in old and _is_named(repeats, item)]
        if new and len(old) > 1 and (row := rows.get(_letters(item.text for item in old))):
            named = zip(example_of(repeats.scan, new), new, strict=False)
            yield row, {name: item for name, item in named if name.casefold() not in taken}


def _letters(texts: Iterable[str]) -> str:
    """What is left the same when values are cut into parts."""
    return "".join(sorted(filter(str.isalnum, "".join(texts))))


def _is_named(repeats: Repeats, item: Item) -> bool:
    """A label or a column's heading vouches for a field. A further line in one place is only a long value."""
    return not repeats.parts[item][1] and repeats.scan.is_named(item)


def _before(repeats: Repeats, one: Item, other: Item) -> bool:
    """Outside a table, a further field goes last."""
    first, second = repeats.scan.seat(one), repeats.scan.seat(other)
    return not (first and second) or first.col <= second.col
