from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

import suchlike
from suchlike.conventions.column import Column, convert_column
from suchlike.records.conversion import frame
from tests.command import EXAMPLE, REPORT

unhurried = settings(deadline=None)


def converted(texts: str, name: str = "value") -> Column:
    return convert_column(name, texts.split("|"))


@pytest.mark.parametrize(
    ("texts", "values", "unit"),
    [
        ("1,234.56|7|.5", "1234.56|7|0.5", ""),
        ("1.234,56|1.234", "1234.56|1234", ""),
        ("1 234,56|12\u202f000|1\xa0000", "1234.56|12000|1000", ""),
        ("1'234.50|12’000|15.–", "1234.50|12000|15", ""),
        ("12,34,567|1,234", "1234567|1234", ""),
        ("1.234|0.500", "1.234|0.500", ""),
        ("1.234|1.5", "1.234|1.5", ""),
        ("1,234|567", "1234|567", ""),
        ("1.250|12", "1250|12", ""),
        ("(12)|12-|−12|- 3|+4|-0", "-12|-12|-12|-3|4|0", ""),
        ("△12|3", "-12|3", ""),
        ("▲１，２３４円|５円", "-1234|5", "円"),
        ("$1,234|($2,500)|$ (7,001)|-$1,111|2,222", "1234|-2500|-7001|-1111|2222", "$"),
        ("12,50 €|-3,- €", "12.50|-3", "€"),
        ("CHF 5|6 CHF", "5|6", "CHF"),
        ("Rs.500|Rs. 1,00,000", "500|100000", "Rs."),
        ("12.5%|(3)%|7 %|0", "0.125|-0.03|0.07|0", "%"),
        ("1.5E-03|2", "0.0015|2", ""),
        ("٤٢|7", "42|7", ""),
        ("5|-|n/a|N/A|—|$ -|", "5|None|None|None|None|None|None", ""),
        ("45000|52500", "45000|52500", ""),
        ("2023|2024", "2023|2024", ""),
        ("01/02/2024|13/02/2024", "2024-02-01|2024-02-13", ""),
        ("01/02/2024|2/13/2024|2024-03-05", "2024-01-02|2024-02-13|2024-03-05", ""),
        ("13.02.24|28.02.24", "2024-02-13|2024-02-28", ""),
        ("12/31/99|1/2/00", "1999-12-31|2000-01-02", ""),
        ("05-Mar-24|17-APR-24", "2024-03-05|2024-04-17", ""),
        ("March 5th, 2024|Tue, 5 Mar 2024|Sept. 1 2024", "2024-03-05|2024-03-05|2024-09-01", ""),
        ("5. März 2024|1. Okt. 2024", "2024-03-05|2024-10-01", ""),
        ("1er FEVRIER 2024|5 août 2024", "2024-02-01|2024-08-05", ""),
        ("2024年3月5日|令和元年５月１日|2024년 3월 5일", "2024-03-05|2019-05-01|2024-03-05", ""),
    ],
)
def test_a_column_is_read_by_the_convention_that_fits_it_all(texts: str, values: str, unit: str) -> None:
    column = converted(texts)
    assert (column.reason, "|".join(map(str, column.values)), column.unit) == ("", values, unit)
    assert column.kind != "text"


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ("1.234|5.678", "'1.234' could be 1.234 or 1234"),
        ("1,234|0|n/a", "could be"),
        ("1.125|2", "could be"),
        ("$3.499|$3.599", "could be"),
        ("1,234.5|2.5|1.234,5", "'1.234,5' does not fit"),
        ("12|13|about 14", "'about 14' is not a number"),
        ("12|12²", "is not a number"),
        ("12|12\n345", "is not a number"),
        ("12|(-3)", "is not a number"),
        ("12|3-4", "is not a number"),
        ("$5|€6", "mixes $ and €"),
        ("US$5|A$6", "mixes"),
        ("5%|6", "only some"),
        ("△5|▲6", "up and down"),
        ("007|12", "leading zero"),
        ("90210|10001", "may be codes"),
        ("+49 151 234 567|5551234567", "may be codes"),
        ("1|4111111111111111", "more than 15 digits"),
        ("0.1234567890123456789|1", "more than 15 digits"),
        ("1|" + "9" * 5000, "more than 60 characters"),
        ("01/02/2024|03/04/2024", "could be 2024-02-01 or 2024-01-02"),
        ("24/03/05|24/03/19", "could be"),
        ("13/02/2024|02/13/2024", "does not fit"),
        ("2024-02-28|2024-02-30", "'2024-02-30' does not fit"),
        ("2024-02-28|pending", "'pending' is not a date"),
        ("5 listopada 2024", "could be"),
    ],
    ids=lambda text: text[:30],
)
def test_an_unsure_column_stays_as_printed_and_says_why(texts: str, reason: str) -> None:
    column = converted(texts)
    assert (column.kind, column.values) == ("text", texts.split("|"))
    assert reason in column.reason


@pytest.mark.parametrize("texts", ["Gold Crest|Elm|7", "AL-1187|ALL-2", "555-1234", "5 kg", "-|n/a", "", "1 High 22"])
def test_words_stay_text_without_remark(texts: str) -> None:
    assert converted(texts) == Column("value", texts.split("|"))


@pytest.mark.parametrize(
    ("name", "kind"),
    [("ZIP", "text"), ("order_id", "text"), ("Phone no.", "text"), ("paid", "integer"), ("hotel", "integer")],
)
def test_a_name_can_show_that_digits_are_codes(name: str, kind: str) -> None:
    assert converted("8001|75", name).kind == kind


LOCALES = st.sampled_from(["en_US", "en_IN", "de_DE", "fr_FR", "es_ES", "pt_BR", "sv_SE", "pl_PL", "ja_JP"])
AMOUNTS = st.lists(st.decimals(-(10**12), 10**12, places=2), min_size=1)


@unhurried
@given(AMOUNTS, LOCALES, st.sampled_from(["#,##0.00", "#,##0.00;(#,##0.00)", "0.00;0.00-", "#,##0.00;▲#,##0.00"]))
def test_printed_numbers_come_back(numbers: list[Decimal], locale: str, pattern: str) -> None:
    assert convert_column("x", [format_decimal(each, pattern, locale) for each in numbers]).values == numbers


@unhurried
@given(AMOUNTS, LOCALES, st.sampled_from(["USD", "EUR", "GBP", "INR"]))
def test_printed_money_comes_back_or_stays_text(numbers: list[Decimal], locale: str, currency: str) -> None:
    texts = [format_currency(each, currency, locale=locale, format_type="accounting") for each in numbers]
    assert convert_column("x", texts).values in ([numbers] if locale.startswith("en") else [numbers, texts])


@unhurried
@given(st.lists(st.integers(-(10**14), 10**14)), LOCALES, st.integers(0, 4))
def test_a_number_is_never_misread(numbers: list[int], locale: str, places: int) -> None:
    exact = [Decimal(each).scaleb(-places) for each in numbers]
    texts = [format_decimal(each, "#,##0" + "." * bool(places) + "0" * places, locale) for each in exact]
    assert convert_column("x", texts).values in (exact, texts)


DAYS = st.lists(st.dates(date(1000, 1, 1)), min_size=1)


@unhurried
@given(DAYS, st.sampled_from(["dd/MM/y", "M/d/y", "d.M.y", "y-MM-dd", "y年M月d日", "d MMM y", "EEEE, MMMM d, y"]))
def test_printed_dates_come_back(days: list[date], pattern: str) -> None:
    days = [*days, date(2024, 3, 25)]
    assert convert_column("x", [format_date(day, pattern, "en") for day in days]).values == days


@unhurried
@given(DAYS, st.sampled_from(["en_GB", "de", "fr", "es", "pt", "it", "nl", "sv", "ru", "tr", "ja", "ko"]))
def test_dates_in_words_come_back(days: list[date], locale: str) -> None:
    assert convert_column("x", [format_date(day, "long", locale) for day in days]).values == days


@unhurried
@given(st.lists(st.none() | st.text() | st.text("0123456789.,'-/() $%eE年Mar²\n\u200e", max_size=12), max_size=3))
def test_any_text_gives_a_value_for_each(texts: list[str | None]) -> None:
    assert len(convert_column("x", texts).values) == len(texts)


def test_records_give_a_typed_frame() -> None:
    typed = frame(suchlike.learn(REPORT, like=EXAMPLE).extract(REPORT))
    assert list(map(str, typed.dtypes)) == [*["string"] * 4, "datetime64[s]", "Int64"]
    assert (typed["beds"].sum(), typed["inspected"].isna().sum()) == (680, 1)


def test_a_table_gives_typed_frames_and_warns_of_what_stays_text() -> None:
    [table] = suchlike.tables(
        b"""<table><tr><th rowspan=2>Part<th colspan=2>Sale<tr><th>Price<th>Date
        <tr><td>007<td>$1,200.50<td>9999-12-31<tr><td>012<td>n/a<td>2024-03-05</table>""",
        all=True,
    )
    with pytest.warns(suchlike.SuchlikeWarning, match="Part stays text: '007' has a leading zero") as caught:
        pandas, polars = table.to_pandas(convert=True), table.to_polars(convert=True)
    assert {each.filename for each in caught} == {__file__}
    assert (pandas["Sale", "Price"].sum(), pandas.attrs["units"]) == (1200.5, {"Sale / Price": "$"})
    assert polars.rows() == [("007", 1200.5, date(9999, 12, 31)), ("012", None, date(2024, 3, 5))]
