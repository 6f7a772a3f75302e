"""Records that share their lines, and groups that are named after or beside their records."""

import pytest

import suchlike
from tests.pdfs import line, make_pdf, text, width
from tests.test_matching import BOLD, TOWNS, homes, right, row, rows


def crosstab():
    years = ["2021", "2022", "2023", "2024"]
    drawn = [text(50, 80, "Home", font=BOLD)]
    drawn += [right(230 + 70 * at, 80, head, font=BOLD) for at, head in enumerate([*years, "Total"])]
    records = []
    for down, home in enumerate(homes(10)):
        counts = [int(each["beds"]) for each in homes(len(years), seed=down + 1)]
        drawn.append(text(50, 98 + 15 * down, home["name"]))
        drawn += [right(230 + 70 * at, 98 + 15 * down, str(each)) for at, each in enumerate([*counts, sum(counts)])]
        records += [{"home": home["name"], "year": year, "beds": str(n)} for year, n in zip(years, counts, strict=True)]
    return drawn, records


def comparison():
    records, drawn = homes(11), []
    for at, home in enumerate(records):
        top = 80 + 90 * (at // 4)
        for down, (label, value) in enumerate(home.items()):
            drawn += [text(50, top + 15 * down, label.title(), font=BOLD)] * (at % 4 == 0)
            drawn.append(text(140 + 105 * (at % 4), top + 15 * down, value))
    return drawn, records


def run_on():
    records, drawn, y = [], [], 60
    for seed, town in enumerate(TOWNS):
        drawn.append(text(50, y, town, font=BOLD))
        x, y, group = 50, y + 14, homes(4 + seed, seed)
        for word in "; ".join(f"{home['name']} ({home['beds']})" for home in group).split():
            if x + width(word) > 540:
                x, y = 50, y + 12
            drawn.append(text(x, y, word))
            x += width(word + " ")
        y += 26
        records += [{"town": town, "name": home["name"], "beds": home["beds"]} for home in group]
    return drawn, records


def named_by_total():
    records, drawn, y = [], rows([]), 100
    for seed, county in enumerate(["Alder", "Bramble", "Clover", "Dunnock", "Elder"]):
        for home in (group := homes(2 + seed % 3, seed)):
            drawn += row(y, home)
            y += 15
        total = {"name": f"Total for {county}", "town": "", "beds": str(sum(int(home["beds"]) for home in group))}
        drawn += row(y, total, font=BOLD)
        y += 30
        records += [{"county": county, **home} for home in group]
    return drawn, records


def beside_a_tall_cell():
    records, drawn, y = [], [], 80
    for seed, (county, count) in enumerate({"Alder": 3, "Bramble": 6, "Clover": 1, "Dunnock": 9, "Elder": 4}.items()):
        drawn += [line(45, y - 11, 430, y - 11), text(50, y + (count - 1) * 7.5, county)]
        for home in homes(count, seed):
            drawn += [*row(y, home, 200), line(195, y + 4, 430, y + 4)]
            records.append({"county": county, **home})
            y += 15
    return [*drawn, line(45, y - 11, 430, y - 11), *(line(x, 69, x, y - 11) for x in (45, 195, 305, 385, 430))], records


def spilling():
    records = [
        home | {"name": home["name"] + " and the Old Coach House" * (at % 4 == 2)} for at, home in enumerate(homes(16))
    ]
    return rows(records), records


@pytest.mark.parametrize("layout", [crosstab, comparison, run_on, named_by_total, beside_a_tall_cell, spilling])
def test_one_example_gives_every_record_and_so_does_its_saved_wrapper(layout, tmp_path):
    drawn, records = layout()
    pdf = make_pdf(drawn)
    suchlike.learn(pdf, like=records[5]).save(tmp_path / "wrapper.json")
    found = suchlike.Wrapper.load(tmp_path / "wrapper.json").extract(pdf)
    assert ([dict(record) for record in found], found.doubts) == (records, [])


def test_a_row_of_a_cross_table_stays_one_record_if_no_column_heading_is_typed():
    drawn, cells = crosstab()
    records = [{"home": cell["home"], "beds": cell["beds"]} for cell in cells if cell["year"] == "2022"]
    pdf = make_pdf(drawn)
    assert [dict(record) for record in suchlike.learn(pdf, like=records[1]).extract(pdf)] == records
