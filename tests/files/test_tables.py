import bz2
import gzip
import lzma
import re
import unicodedata
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from openpyxl.worksheet.formula import ArrayFormula

from curate.errors import InputError
from curate.files import limits
from curate.files.tables import Row, read_table, write_table
from curate.files.text import read_text

COLUMNS = ["name", "birth_place"]
ROWS = [["Zoë", "Saint-Étienne"], ["NA", "null"], ["007", "1984"], ["Le Guin", "Köln"]]
CLEAN = "".join("\t".join(row) + "\n" for row in [COLUMNS, *ROWS])
BODY = CLEAN.partition("\n")[2]

SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "commas": CLEAN.replace("\t", ",").encode(),
    "semicolons": b"sep=;\n" + CLEAN.replace("\t", ";").encode(),
    "bars": CLEAN.replace("\t", " | ").encode(),
    "header's case": ("NAME\tBirth Place\n" + BODY).encode(),
    "title": ("People, by name\n\n" + CLEAN).encode(),
    "blank rows": CLEAN.replace("\n", "\n\t\n  \n").encode(),
    "stray spaces": CLEAN.replace("\t", " \t\xa0").replace("Le ", "Le\xa0").replace("\n", "\u200b\n").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "all quoted": "".join(f'"{a}", "{b}" \n' for a, b in [COLUMNS, *ROWS]).encode(),
    "trailing separator": CLEAN.replace("\n", "\t\n").encode(),
    "empty first column": "".join(f"\t{line}\n" for line in CLEAN.splitlines()).encode(),
    "no header": BODY.encode(),
    "no header, a title": ("People\n" + BODY).encode(),
    "two files joined": (CLEAN.replace("007", "\ufeffname\tbirth_place\n007")).encode(),
    "gzip": gzip.compress(CLEAN.encode("utf-16"), mtime=0),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "JSON Lines": "".join(f'{{"Name": " {a}", "birthPlace": "{b}"}}\r\n\r\n' for a, b in ROWS).encode("utf-8-sig"),
}


def cells(path, columns=COLUMNS, **options):
    return [[row[column] for column in columns] for row in read_table(path, columns, **options)]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="people.tsv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(saved, way):
    assert cells(saved(SAVED[way]), headerless=True) == ROWS


def test_rows_know_their_lines_and_skipped_lines_are_counted(saved, caplog):
    rows = list(read_table(saved('Title\n\nname,age\n"two\nlines",1\n# note\nB\n'), ["name"], ["age", "absent"]))
    assert [(row.line, row["name"], row["age"], row["absent"]) for row in rows] == [
        (4, "two\nlines", "1", ""),
        (7, "B", "", ""),
    ]
    assert "passed over 2 " in caplog.text


def test_stray_quotation_marks_in_tsv_are_text(saved):
    rows = [["a", '"Weird Al" Yankovic'], ["b", '"open'], ["c", "plain"], ["d", '12"']]
    assert cells(saved("".join("\t".join(row) + "\n" for row in rows)), headerless=True) == rows


def test_an_exact_header_wins_over_another_case(saved):
    assert cells(saved("q1\tQ1\nlink\tquestion\n"), ["Q1"]) == [["question"]]


def test_a_short_formula_in_utf_8_is_not_taken_for_windows_1252(saved):
    assert read_text(saved("∀x (P(x) → ¬Q(x))\n")) == "∀x (P(x) → ¬Q(x))\n"


def test_windows_1252_is_noticed_far_into_a_file(saved):
    path = saved(("name\tbirth_place\n" + f"{'a' * 1000}\tb\n" * 1100 + "Zoë\tKöln\n").encode("cp1252"))
    assert cells(path)[-1] == ["Zoë", "Köln"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"nmae\tbirth_place\nA\tB\n", "line 1: no column 'name'.*Should 'nmae' be 'name'"),
        (b"name,birth_place\nA,B\nA,Paris, Texas\n", "line 3: 3 cells, where 2"),
        (b'name,birth_place\n"A,B\nC,D\n', "line 2: a quotation mark is never closed"),
        (b"Name,NAME,birth_place\nA,B,C\n", "2 columns are named 'name'"),
        ("name\tbirth_place\nПушкин\tМосква\n".encode("cp1251"), "line 2: the encoding is not"),
        (CLEAN.encode() + "Zoë\tx\n".encode("cp1252"), "line 6: the file mixes UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 2, "not a text file"),
        (b"\xd0\xcf\x11\xe0rest", "old or encrypted Excel"),
        (b"PK\x03\x04rest", "no readable .xlsx"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "cut off"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-8] + bytes(8), "damaged"),
    ],
)
def test_a_refusal_names_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        cells(saved(content))


def test_a_line_beyond_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "LINE_LENGTH", 100)
    with pytest.raises(InputError, match="line 6: longer than the limit"):
        cells(saved(CLEAN + "x" * 101))


def test_a_workbook_gives_what_its_cells_show(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("people")
    for row in [["People"], [], ["Name", "Birth place"], [7, 1984.0]]:
        sheet.append(row)
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "people.xlsx")
    assert cells(tmp_path / "people.xlsx") == [["007", "1984"]]


AWKWARD = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "'=x",
    "'tis",
    "007",
    'a "b", c',
    "x\ny",
    "a\tb",
    "if x:\n\ty",
    "\x07",
    "_x0041_",
    "é😀",
    "# x",
]


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "jsonl"])
def test_what_is_written_is_read_back(tmp_path, extension):
    path = tmp_path / f"out.{extension}"
    write_table(path, ["a", "b"], [{"a": text, "b": -1.5} for text in AWKWARD])
    assert cells(path, ["a", "b"]) == [[text, "-1.5"] for text in AWKWARD]


def test_no_written_cell_opens_as_a_formula(tmp_path):
    for name in ("out.csv", "out.xlsx"):
        write_table(tmp_path / name, ["a"], [{"a": "=1+1"}, {"a": " @x"}, {"a": -2}])
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == "a\n'=1+1\n' @x\n-2\n"
    assert [row[0].data_type for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active] == ["s", "s", "s", "n"]


def test_a_failed_write_leaves_no_file(tmp_path):
    with pytest.raises(InputError, match="row 2: a cell holds at most"):
        write_table(tmp_path / "out.xlsx", ["a"], [{"a": "x" * 40_000}])
    assert not list(tmp_path.glob("*out*"))


@given(rows=st.lists(st.lists(st.text("ab\"'=,;\t\n ", max_size=5), min_size=2, max_size=2), max_size=4))
@pytest.mark.parametrize("extension", ["tsv", "csv"])
def test_any_cells_survive_the_round_trip(tmp_path_factory, extension, rows):
    # In TSV, a row with both could be taken for stray quotation marks, of which the reader warns.
    assume(extension == "csv" or not any({"\t", "\n"} <= set(x + y) for x, y in rows))
    path = tmp_path_factory.getbasetemp() / f"round.{extension}"
    write_table(path, ["n", "x", "y"], [{"n": 1, "x": x, "y": y} for x, y in rows])
    assert cells(path, ["x", "y"]) == [[x.strip(), y.strip()] for x, y in rows]


@given(st.lists(st.sampled_from([*'ab\t,;"\n\r #{}[]:', "name", "\0", "\xe9", "\ufeff"]), max_size=25), st.booleans())
def test_any_file_gives_rows_or_our_error(tmp_path_factory, parts, headerless):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_text("".join(parts))
    try:
        rows = list(read_table(path, ["name", "b"], headerless=headerless))
    except InputError as error:
        assert "fuzz.csv" in str(error)
    else:
        assert all(isinstance(row["name"], str) for row in rows)


def test_a_formula_that_was_never_worked_out_is_text(tmp_path, caplog):
    book = openpyxl.Workbook()
    for row in (COLUMNS, ["=x is 3", "=1+1"], ["Zoë", '=""']):
        book.active.append(row)
    book.save(tmp_path / "pandas.xlsx")
    assert cells(tmp_path / "pandas.xlsx") == [["=x is 3", "=1+1"], ["Zoë", '=""']]
    assert "3 cell(s) begin with =" in caplog.text
    with ZipFile(tmp_path / "pandas.xlsx") as old, ZipFile(tmp_path / "excel.xlsx", "w") as new:
        for name in old.namelist():
            part = re.sub(rb"<f>1\+1</f><v ?(/>|></v>)", b"<f>1+1</f><v>2</v>", old.read(name))
            new.writestr(name, part.replace(b'<c r="B3"', b'<c r="B3" t="str"'))
    assert cells(tmp_path / "excel.xlsx") == [["=x is 3", "2"], ["Zoë", ""]]


def test_formulas_that_are_no_plain_text_do_not_spoil_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (COLUMNS, ["a", "=1"], ["b", ArrayFormula("B3", "=A3:A4")]):
        book.active.append(row)
    book.save(tmp_path / "plain.xlsx")
    assert cells(tmp_path / "plain.xlsx") == [["a", "=1"], ["b", ""]]
    shared = b'<f t="shared" ref="B2:B2" si="0">Sheet!A2:#REF!+#SPILL!</f><v>7</v>'
    with ZipFile(tmp_path / "plain.xlsx") as old, ZipFile(tmp_path / "filled.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<f>1</f><v ?(/>|></v>)", shared, old.read(name)))
    assert cells(tmp_path / "filled.xlsx") == [["a", "7"], ["b", ""]]


def test_spreadsheet_errors_are_counted_and_a_repeated_column_is_kept(tmp_path, caplog):
    (tmp_path / "t.csv").write_text("name,score,score\na,1,2\n#NAME?,3,4\n")
    rows = [row.values for row in read_table(str(tmp_path / "t.csv"), ["name"])]
    assert rows[1] == {"name": "#NAME?", "score": "3", "score (column 3)": "4"}
    assert "1 row(s), from line 3" in caplog.text


@pytest.mark.parametrize(
    "cell",
    [
        ["O'Neil, Jo", "", 1984],
        """["O'Neil, Jo", null, 1984]""",
        """["O'Neil, Jo", '', '1984']""",
        """['O\\'Neil, Jo' ''\n '1984']""",
        "O'Neil, Jo \n\n1984",
    ],
)
def test_a_list_in_a_cell_is_read_as_json_pandas_numpy_or_a_person_writes_it(cell):
    assert Row("file", 1, {"list": cell}).entries("list") == ["O'Neil, Jo", "", "1984"]


def test_brackets_alone_make_no_list():
    assert Row("file", 1, {"list": "[a] is b\n[c]"}).entries("list") == ["[a] is b", "[c]"]


def test_blank_lines_between_all_entries_are_only_spacing():
    assert Row("file", 1, {"list": "a\n\nb\n\nc"}).entries("list") == ["a", "b", "c"]


def test_cells_under_no_header_are_counted_unless_they_number_the_rows(tmp_path, caplog):
    (tmp_path / "t.csv").write_text(",name,,score\n0,a,doubtful,1\n1,b,,2\n")
    assert [row["score"] for row in read_table(tmp_path / "t.csv", ["name"])] == ["1", "2"]
    assert "1 cell(s) under no header, from column 3" in caplog.text
