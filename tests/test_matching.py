"""One typed record in, all the records out: a small document for each kind of layout."""

import json
import random

import pytest

import suchlike
from suchlike.records import passages
from tests.pdfs import line, make_pdf, text, width

BOLD = "Helvetica-Bold"
FIRST = ["Amber", "Briar", "Cedar", "Dover", "Eagle", "Fable", "Grove", "Haven", "Ivory", "Jasper", "Kestrel"]
FIRST += ["Linden", "Maple", "Nettle", "Orchard"]
SECOND = ["Court", "House", "Lodge", "Manor", "Park", "Villa", "Mill", "View", "Ridge"]
TOWNS = ["Eastwick", "Norbury", "Selby", "Thornham", "Weyford", "Upton"]


def homes(count, seed=0):
    rng = random.Random(seed)
    names = rng.sample([f"{first} {second}" for first in FIRST for second in SECOND], count)
    return [{"name": name, "town": rng.choice(TOWNS), "beds": str(rng.randint(11, 140))} for name in names]


def right(x, y, string, **look):
    return text(x - width(string, look.get("font", "Helvetica")), y, string, **look)


def row(y, home, x=50, **look):
    cells = [text(x, y, home["name"], **look), text(x + 110, y, home["town"] or "", **look)]
    return [*cells, right(x + 220, y, home["beds"], **look)]


def rows(records, top=100, x=50):
    header = row(top - 18, {"name": "Name", "town": "Town", "beds": "Beds"}, x, font=BOLD)
    return header + [cell for at, home in enumerate(records) for cell in row(top + 15 * at, home, x)]


def card(y, home, label="Town:"):
    lines = [text(50, y, home["name"], font=BOLD)]
    facts = [f"{label} {home['town']}"] * bool(home["town"]) + [f"Beds: {home['beds']}"]
    return lines + [text(50, y + 13 * at, fact) for at, fact in enumerate(facts, 1)]


def extract(pdf, example):
    return [dict(record) for record in suchlike.learn(pdf, like=example).extract(pdf)]


def test_totals_and_repeated_headers_stay_out():
    records = homes(16)
    total = {"name": "Total", "town": "", "beds": str(sum(int(each["beds"]) for each in records))}
    assert extract(make_pdf(rows(records[:9]), rows(records[9:]) + row(205, total)), records[2]) == records


def test_a_blank_cell_stays_blank_and_an_untyped_column_stays_out():
    records = homes(10)
    records[4]["town"] = None
    pdf = make_pdf(rows(records))
    assert extract(pdf, records[1]) == records
    narrow = [{"name": each["name"], "beds": each["beds"]} for each in records]
    assert extract(pdf, narrow[1]) == narrow


@pytest.mark.parametrize("example", [0, 3])
def test_a_wrapped_cell_is_one_value_whether_or_not_the_example_wraps(example):
    records = homes(9)
    records[3]["name"] = "Larkspur Meadows and Memory Care"
    drawn = rows(records[:3]) + row(145, records[3] | {"name": "Larkspur Meadows and"})
    drawn.insert(-2, text(50, 156, "Memory Care"))
    drawn += [cell for at, home in enumerate(records[4:]) for cell in row(171 + 15 * at, home)]
    assert extract(make_pdf(drawn), records[example]) == records


def test_cards_with_a_missing_line_and_a_page_break():
    records = homes(9)
    records[2]["town"] = None
    first = [each for at, home in enumerate(records[:5]) for each in card(480 + 56 * at, home)]
    head = card(760, records[5])[:2]
    second = [text(50, 60, f"Beds: {records[5]['beds']}")]
    second += [each for at, home in enumerate(records[6:]) for each in card(90 + 56 * at, home)]
    assert extract(make_pdf(first + head, second), records[0]) == records


def test_editing_a_label_costs_more_than_editing_a_value():
    def cost(label, town):
        records = homes(9)
        records[5]["town"] = town
        cards = (card(60 + 56 * at, home, label if at == 5 else "Town:") for at, home in enumerate(records))
        pdf = make_pdf([each for drawn in cards for each in drawn])
        return suchlike.learn(pdf, like=records[0]).extract(pdf)[5].cost

    assert cost("Town:", "Zennor") < cost("Owner:", "Selby")


def test_a_heading_is_copied_down_across_pages():
    records = homes(14)
    heading = [text(50, y, name, font=BOLD, size=13) for y, name in ((60, "Alder County"), (200, "Birch County"))]
    pdf = make_pdf(heading + rows(records[:5]) + rows(records[5:9], 240), rows(records[9:]))
    expected = [{"county": "Alder County" if at < 5 else "Birch County", **each} for at, each in enumerate(records)]
    assert extract(pdf, expected[1]) == expected


def test_records_flow_through_page_columns():
    records = homes(50)
    pdf = make_pdf([*rows(records[:30]), line(300, 70, 300, 560), *rows(records[30:], x=330)])
    assert extract(pdf, records[3]) == records


def test_values_inside_words_are_cut_out():
    records = homes(9)
    lines = [text(50, 80 + 16 * at, "{name} ({town}), beds:{beds}.".format(**each)) for at, each in enumerate(records)]
    assert extract(make_pdf(lines), records[2]) == records


@pytest.mark.parametrize("typed", ["o'neil-grey house", "O’NEIL – GREY  HOUSE", "O'Neil-\nGreyHouse"])
def test_typing_may_differ_in_case_spacing_dashes_and_quotes(typed):
    records = homes(8)
    records[1]["name"] = "O’Neil–Grey House"
    assert extract(make_pdf(rows(records)), records[1] | {"name": typed}) == records


def test_a_field_name_tells_equal_values_apart():
    table = [("Home", "Rooms", "Beds"), ("Amber Court", "20", "20"), ("Briar Mill", "14", "31")]
    table += [(each["name"], str(at + 5), each["beds"]) for at, each in enumerate(homes(5))]
    pdf = make_pdf(
        [text(50 + 120 * x, 80 + 15 * y, cell) for y, cells in enumerate(table) for x, cell in enumerate(cells)]
    )
    assert extract(pdf, {"home": "Amber Court", "beds": "20"})[1]["beds"] == "31"
    assert extract(pdf, {"home": "Amber Court", "rooms": "20"})[1]["rooms"] == "14"


def test_a_wrapper_works_on_a_sibling_with_other_margins(tmp_path):
    records, others = homes(10), homes(12, seed=1)
    suchlike.learn(make_pdf(rows(records)), like=records[0]).save(tmp_path / "wrapper.json")
    found = suchlike.Wrapper.load(tmp_path / "wrapper.json").extract(make_pdf(rows(others, top=150, x=83)))
    assert [dict(each) for each in found] == others


def test_a_wrapper_holds_labels_but_no_values(tmp_path):
    records = homes(9)
    pdf = make_pdf([each for at, home in enumerate(records) for each in card(60 + 56 * at, home)])
    suchlike.learn(pdf, like=records[4]).save(tmp_path / "wrapper.json")
    saved = json.dumps(json.loads((tmp_path / "wrapper.json").read_text(encoding="utf-8"))).lower()
    saved = saved.replace('"view":', "", 1)  # a key of the format, and by chance a word of some names
    assert '"town:"' in saved
    assert [word for word in FIRST + SECOND + TOWNS if word.lower() in saved] == []


def test_fields_that_no_one_example_fills_are_learned_from_several():
    entries = [{"name": each["name"], "debit": None, "credit": None} for each in homes(12)]
    drawn = []
    for at, entry in enumerate(entries):
        side = "credit" if at % 3 == 1 else "debit"
        entry[side] = f"{17 * at + 5}.50"
        drawn += [
            text(50, 90 + 15 * at, entry["name"]),
            right(250 if side == "debit" else 330, 90 + 15 * at, entry[side]),
        ]
    assert extract(make_pdf(drawn), entries[:2]) == entries


def test_an_example_that_is_not_returned_is_named():
    records = homes(9)
    pdf = make_pdf(rows(records))
    rival = records[0] | {"beds": None}  # one row cannot come out both with its beds and without
    with pytest.warns(suchlike.SuchlikeWarning, match="own example 2: the match there differs in beds"):
        wrapper = suchlike.learn(pdf, like=[records[0], rival])
    assert all(record.doubts for record in wrapper.extract(pdf))


def test_passages_lose_no_record_and_carry_context(monkeypatch):
    records = homes(120)
    pages = [rows(records[start : start + 15]) for start in range(0, 120, 15)]
    pdf = make_pdf([text(50, 50, "County: Alder", font=BOLD, size=13), *pages[0]], *pages[1:])
    expected = [{"county": "Alder", **each} for each in records]
    monkeypatch.setattr(passages, "PASSAGE_WORDS", 150)
    assert extract(pdf, expected[3]) == expected


def test_line_end_hyphens_are_dropped_only_from_broken_words():
    notes = [
        ("Amber", "A small home with a long history of nursing and residen-", "tial care near the river."),
        ("Briar", "Gives residential care in a modern building, and a long-", "term ward for the county."),
        ("Cedar", "A quiet house for long-term guests, with its own gardens", "and a view of the hills."),
        ("Dover", "The newest of the homes, which opened beside the old", "station in the spring."),
    ]
    drawn = [
        text(50, 80 + 60 * at + 12 * step, words, font="Helvetica" if step else BOLD)
        for at, entry in enumerate(notes)
        for step, words in enumerate(entry)
    ]
    found = extract(make_pdf(drawn), {"name": "Cedar", "note": " ".join(notes[2][1:])})
    assert "and residential care" in found[0]["note"]
    assert "a long-term ward" in found[1]["note"]


def test_a_short_code_is_found_though_a_line_breaks_it():
    codes = [f"{31 - at}-{at + 10}" for at in range(6)]
    drawn = []
    for at, (code, home) in enumerate(zip(codes, homes(6), strict=True)):
        y = 80 + 34 * at
        drawn += [
            text(50, y, code[:3]),
            text(50, y + 11, code[3:]),
            text(120, y, home["name"]),
            line(45, y + 18, 250, y + 18),
        ]
    found = extract(make_pdf(drawn), {"bits": codes[1], "name": homes(6)[1]["name"]})
    assert [each["bits"] for each in found] == codes


def test_a_value_may_be_typed_with_its_dot_leader():
    records = [{"name": each["name"], "beds": each["beds"]} for each in homes(7)]
    lines = [text(50, 80 + 15 * at, f"{each['name']} {'.' * 30} {each['beds']}") for at, each in enumerate(records)]
    assert extract(make_pdf(lines), records[1] | {"name": records[1]["name"] + " . . . . ."}) == records


def test_a_wrapper_omits_a_value_that_a_heading_repeats_with_punctuation(tmp_path):
    records = homes(9)
    pdf = make_pdf([text(50, 50, f"({records[0]['town']}), all homes", font=BOLD, size=14), *rows(records)[3:]])
    suchlike.learn(pdf, like=records[0]).save(tmp_path / "wrapper.json")
    assert records[0]["town"].lower() not in (tmp_path / "wrapper.json").read_text(encoding="utf-8").lower()


def test_a_web_address_that_a_line_breaks_is_whole_again():
    ends = ["homes/amber.html", "for the tariff", "homes/cedar.html", "homes/dover.html"]
    drawn = [
        text(50, 80 + 60 * at + 12 * step, words, font="Helvetica" if step else BOLD)
        for at, end in enumerate(ends)
        for step, words in enumerate((FIRST[at], "The details are at https://care.example/", end))
    ]
    found = extract(make_pdf(drawn), {"name": "Cedar", "note": "The details are at https://care.example/" + ends[2]})
    assert [each["note"].partition(".example")[2] for each in found[:2]] == ["/homes/amber.html", "/ for the tariff"]


def test_a_wrapper_omits_the_name_printed_near_a_field_that_occurs_once(tmp_path):
    records = homes(9)
    head = [text(50, 30, "Zennor Holdings", font=BOLD, size=14), text(50, 56, "Issued: 2024-05-02")]
    pdf = make_pdf([*head, *rows(records)])
    wrapper = suchlike.learn(pdf, like={"issued": "2024-05-02", **records[1]})
    assert [each["issued"] for each in wrapper.extract(pdf)] == ["2024-05-02"] * 9
    wrapper.save(tmp_path / "wrapper.json")
    saved = json.loads((tmp_path / "wrapper.json").read_text(encoding="utf-8"))
    assert "zennor" not in json.dumps(saved).lower()
