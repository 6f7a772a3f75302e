"""Odd pages and edited wrapper files give records or one of our errors, never another exception."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import suchlike
from tests.pdfs import line, make_pdf, text
from tests.test_matching import homes, rows

pytestmark = pytest.mark.filterwarnings("ignore::suchlike.SuchlikeWarning")

WORDS = ["Alder", "Birch 7", "12", "0", "-", "a:", "(x)", "Total", "1,250.00", "re-", "."]
words = st.tuples(
    st.sampled_from([5, 50, 56, 300, 590]),
    st.sampled_from([20, 100, 105, 112, 700]),
    st.sampled_from(WORDS),
    st.sampled_from([0.5, 10, 10, 40]),
    st.sampled_from([0, 0, 0, 90, 30]),
)
pages = st.lists(st.lists(words, max_size=8), min_size=1, max_size=3)


def drawn(content):
    rules = [line(0, 106, 612, 106), line(55, 0, 55, 792)]
    return make_pdf(
        *([*rules, *(text(x, y, word, size=size, angle=angle) for x, y, word, size, angle in page)] for page in content)
    )


@pytest.fixture(scope="module")
def register():
    pdf = make_pdf(rows(homes(8)))
    return suchlike.Document.read(pdf), suchlike.learn(pdf, like=homes(8)[0])


@settings(max_examples=80, derandomize=True, deadline=None)
@given(content=pages, other=pages, data=st.data())
def test_every_value_is_printed_text_whatever_the_page(register, content, other, data):
    printed = [each[2] for page in content for each in page] or WORDS
    example = {
        f"field{at}": each
        for at, each in enumerate(data.draw(st.lists(st.sampled_from(printed), min_size=1, max_size=3)))
    }
    wrappers = [register[1]]
    with contextlib.suppress(suchlike.SuchlikeError):
        wrappers.append(suchlike.learn(drawn(content), like=example))
    for wrapper, source in ((wrapper, source) for wrapper in wrappers for source in (content, other)):
        letters = set("".join(each[2] for page in source for each in page) + " ")
        with contextlib.suppress(suchlike.DocumentError):
            for record in wrapper.extract(drawn(source)):
                assert set("".join(filter(None, record.values()))) <= letters
                assert set(record.boxes) == {name for name, value in record.items() if value}
                assert record.cost >= 0


def places(value):
    """Each container in some JSON, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@settings(max_examples=150, derandomize=True, deadline=None)
@given(data=st.data(), junk=st.sampled_from([None, "", "x", -1, 0, 10**30, 1e300, [], {}, [[]], True]))
def test_an_edited_wrapper_is_refused_or_keeps_its_fields(register, tmp_path_factory, data, junk):
    document, wrapper = register
    path = tmp_path_factory.getbasetemp() / "edited.json"
    wrapper.save(path)
    content = json.loads(path.read_text(encoding="utf-8"))
    node = data.draw(st.sampled_from(content["template"]["nodes"]))
    outer = [(each, key) for each in (content, content["frame"], content["template"], node) for key in each]
    container, key = data.draw(st.sampled_from(outer) | st.sampled_from(list(places(content))))
    container[key] = junk
    path.write_text(json.dumps(content), encoding="utf-8")
    with contextlib.suppress(suchlike.WrapperError):
        assert all(list(record) == wrapper.fields for record in suchlike.Wrapper.load(path).extract(document))
