from selectolax.lexbor import LexborHTMLParser

from training.tables.made import FAMILIES, make_table


def test_made_tables_repeat_and_their_labels_lie_inside_the_grid():
    tables = [make_table(seed) for seed in range(400)]
    assert tables[::-1] == [make_table(seed) for seed in reversed(range(400))]
    assert len({table["family"] for table in tables}) == len(FAMILIES)
    for table in tables:
        rows = LexborHTMLParser(table["html"]).css("body > table > * > tr")
        width = max(sum(int(cell.attributes.get("colspan", 1)) for cell in row.iter()) for row in rows)
        assert all(rows[y].text().strip() for y in table["attribute_rows"])
        assert all(0 <= x < width for x in table["attribute_cols"])
        assert table["kind"] == "data" or table["attribute_rows"] == table["attribute_cols"] == []
