"""What the speed benchmark times: each feature as a command and as a library call, and its peers."""

from typing import NamedTuple

PDF, HTML = ("pdf",), ("html",)


class Peer(NamedTuple):
    name: str
    module: str
    media: tuple[str, ...]
    work: str  # on the file at `path`


class Job(NamedTuple):
    command: str  # ALL or FIRST stands for the documents, and LIKE, WRAPPER, LABELLED and OUT* for files
    call: str = ""  # on `document`; it may use `like`, `wrapper`, `labelled` and `out`
    peers: tuple[Peer, ...] = ()
    media: tuple[str, ...] = PDF + HTML


_EACH_PAGE = "for page in pdfplumber.open(path).pages: page.{}(); page.close()"
PDFIUM = Peer(
    "PDFium loads the text",
    "pypdfium2",
    PDF,
    "for page in pypdfium2.PdfDocument(path): page.get_textpage().close(); page.close()",
)
LEXBOR = Peer(
    "Lexbor loads the text",
    "selectolax.lexbor",
    HTML,
    "selectolax.lexbor.LexborHTMLParser(open(path, 'rb').read()).text()",
)
WORDS = Peer("pdfplumber's words", "pdfplumber", PDF, _EACH_PAGE.format("extract_words"))
TABLES = Peer("pdfplumber's tables", "pdfplumber", PDF, _EACH_PAGE.format("extract_tables"))
PANDAS = Peer("pandas.read_html", "pandas", HTML, "with suppress(ValueError): pandas.read_html(path, flavor='lxml')")
LITEPARSE = Peer(
    "liteparse",
    "liteparse",
    PDF,
    "liteparse.LiteParse(ocr_enabled=False, output_format='markdown', quiet=True, num_workers=1).parse(path).text",
)

# One worker throughout, since `benchmarks.batch` measures what more of them gain.
JOBS = {
    "learn": Job("learn FIRST --like LIKE -o OUT.json", "learn(document, like=like)"),
    "example": Job(
        "extract ALL -j 1 --like LIKE -o OUT.csv",
        "read = Document.read(document); "
        "learned = learn(read, like=like) if document == paths[0] else learned; list(learned.extract(read))",
        (WORDS,),
    ),
    "wrapper": Job(
        "extract ALL -j 1 --wrapper WRAPPER -o OUT.csv",
        "list(Wrapper.load(wrapper).extract(document))",
        (PDFIUM, LEXBOR),
    ),
    "discover": Job("extract FIRST -j 1 -o OUT.csv", "list(learn(read := Document.read(document)).extract(read))"),
    "box": Job(
        "extract FIRST -j 1 --box 1:40,110,570,124 -o OUT.csv",
        "list(learn(read := Document.read(document), box=(1, 40, 110, 570, 124)).extract(read))",
        media=PDF,
    ),
    "numbers": Job(
        "extract ALL -j 1 --wrapper WRAPPER --convert -o OUT.csv",
        "Wrapper.load(wrapper).extract(document).to_pandas(convert=True)",
    ),
    **{form: Job(f"extract ALL -j 1 --wrapper WRAPPER -o OUT.{form}") for form in ("xlsx", "parquet", "sqlite")},
    "inspect": Job(
        "inspect FIRST --wrapper WRAPPER -o OUT.html", "inspect(document, wrapper=Wrapper.load(wrapper)).save(out)"
    ),
    "tables": Job("tables ALL -j 1 -o OUT.csv", "[table.records() for table in tables(document)]", (TABLES, PANDAS)),
    "convert": Job(
        "convert ALL -j 1 --to markdown -o OUT/", "convert(document).to_markdown()", (LITEPARSE,), media=PDF
    ),
    "train": Job("train FIRST -o OUT.json", "train([document])", media=HTML),
    "evaluate": Job(
        "evaluate LABELLED --model shipped -o OUT.csv",
        "from suchlike.tabular.model import SHIPPED; evaluate([labelled], model=SHIPPED)",
        media=HTML,
    ),
}
