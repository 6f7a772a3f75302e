"""What the user gave to learn from, and the wrapper that comes of it."""

import shlex
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import suchlike
from suchlike.batch.result import Notes
from suchlike.cli.options import choose_one
from suchlike.common import Place
from suchlike.errors import ExampleError, SuchlikeWarning
from suchlike.wording import counted


@dataclass
class Lesson:
    """The options as they were typed."""

    field: dict[str, str] | None
    like: str | None
    unlike: str | None
    box: Place | None
    pattern: int | None
    where: dict[str, str] | None
    require: tuple[str, ...]
    max_cost: float | None

    @property
    def given(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if value not in (None, ())}

    @property
    def files(self) -> list[str | None]:
        return [self.like, self.unlike]

    def check(self, wrapper: str | None = None) -> None:
        choose_one(field=self.field, like=self.like)
        choose_one(box=self.box, pattern=self.pattern)
        for name, value in self.given.items():
            choose_one(**{name: value}, wrapper=wrapper)


class Teacher:
    """Reads a lesson's files before any document is read, so that a slip in them costs no wait."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._like, self._unlike = _rows(lesson.field or lesson.like), _rows(lesson.unlike)
        self.rows = [{name: text for name, text in row.items() if text} for row in [*self._like, *self._unlike]]
        self.marked_page = lesson.box[0] if lesson.box else None
        self.discovers = not lesson.box and bool(lesson.pattern or not self._like)

    def teach(self, document: "suchlike.Document", notes: Notes) -> "suchlike.Wrapper":
        """It may be in a worker, so what it has to say goes into the notes."""
        lesson, like, say = self._lesson, self._like, notes.said.append
        if lesson.box or self.discovers:
            box = lesson.box
            proposed = _rows(_marked(document, box, say)) if box else _discovered(document, lesson.pattern or 1, say)
            say(f"To rename, drop or add fields, type the example instead: {_typed(proposed[0])}")
            like = [*proposed, *like]
        with warnings.catch_warnings(record=True, action="always", category=SuchlikeWarning) as caught:
            wrapper = suchlike.learn(
                document,
                like=like,
                unlike=self._unlike or None,
                where=lesson.where,
                require=lesson.require,
                max_cost=lesson.max_cost,
            )
        notes.failures = [str(each.message) for each in caught if each.category is SuchlikeWarning]
        notes.unfilled = [name for name in wrapper.fields if not any(example.get(name) for example in like)]
        return wrapper


def _rows(given: dict[str, str] | str | None) -> list[dict[str, str | None]]:
    from suchlike.records.examples import read_examples

    if given is None:
        return []
    names, examples = read_examples(given)
    return [{name: example.get(name) for name in names} for example in examples]


def _marked(document: "suchlike.Document", box: Place, say: Callable[[str], None]) -> dict[str, str]:
    from suchlike.records.proposing.marking import marked_example

    example = marked_example(document, box)
    say(f"The box holds {counted(len(example), 'field')}: {', '.join(example)}.")
    return example


def _discovered(document: "suchlike.Document", number: int, say: Callable[[str], None]) -> list[dict[str, str | None]]:
    patterns = suchlike.discover(document)
    say(f"Found {counted(len(patterns), 'pattern')} in {document.name}:")
    for each, pattern in enumerate(patterns, 1):
        say(f"  {each}. {pattern}")
    if number > len(patterns):
        raise ExampleError(f"There is no pattern {number}. Give --pattern one of the numbers above.")
    say(f"Using pattern {number}." + " Choose another with --pattern N." * (len(patterns) > 1))
    return patterns[number - 1].examples


def _typed(example: dict[str, str | None]) -> str:
    return " ".join(f"--field {shlex.quote(name)}={shlex.quote(text)}" for name, text in example.items() if text)
