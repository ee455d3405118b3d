import json
from typing import Any, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict

from curate.errors import InputError
from curate.files import limits
from curate.files.documents import read_json, read_jsonl, read_yaml
from curate.files.validation import validate


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")
    min_support: int = 10


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid")
    version: str
    names: list[str] = []
    sets: dict[str, tuple[str, ...]] = {}
    steps: list[Step] = []


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return tmp_path / "file"

    return save


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_json_and_yaml_in_other_encodings(saved, encoding):
    path = saved('\r\n{"name": "Zoë"}\r\n', encoding)
    assert read_json(path) == read_yaml(path) == {"name": "Zoë"}


def test_json_strings_are_tidied_unless_exact(saved):
    path = saved('[" Zoe\\u0308 ", NaN, "\\ud83d"]')
    assert read_json(path) == ["Zoë", None, "\ufffd"]
    assert read_json(path, exact=True)[0] == " Zoe\u0308 "


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('{"a": 1}\n\n{"a": 2}\n', [1, 3]),
        ('[\n{"a": 1},\n\n{"a": 2}\n]\n', [2, 4]),
        ('[{"a": 1}, {"a": 2}]', [1, 1]),
        ('\n{\n"a": 1\n}\n{\n"a": 2\n}', [2, 5]),
    ],
)
def test_records_come_with_their_lines(saved, text, lines):
    assert list(read_jsonl(saved(text))) == [(lines[0], {"a": 1}), (lines[1], {"a": 2})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1}\n{"a": oops}\n', "line 2: not valid JSON.*oops"),
        ('[{"a": 1},\n{"a": 2}', "line 2: not valid JSON.*cut off"),
        ('{"a": 1, "a": 2}', "'a' is given twice"),
        ('{"a":' * 200 + "1" + "}" * 200, "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        ("9" * 5000, "digits"),
    ],
    ids=range(6),
)
def test_bad_json_is_refused_with_its_line(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        list(read_jsonl(saved(text)))


def test_a_document_beyond_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_LENGTH", 10)
    with pytest.raises(InputError, match="longer than the limit"):
        read_json(saved(json.dumps("x" * 20)))


def test_names_in_yaml_stay_as_typed(saved):
    text = "Version: 1.10\nnames: [NA, no, 007, 1984, 1:30, 2024-01-31, true]\nsets: {1984: [1, 2]}\n"
    recipe = validate(Recipe, read_yaml(saved(text + "steps: [{Min Support: 5}]")), "recipe")
    assert recipe == Recipe(
        version="1.10",
        names=["NA", "no", "007", "1984", "1:30", "2024-01-31", "true"],
        sets={"1984": ("1", "2")},
        steps=[Step(min_support=5)],
    )


class Loose(BaseModel):
    model_config = ConfigDict(extra="forbid")
    format: Literal[1] = 1
    author: Literal["people", "model"] = "people"
    marks: dict[Literal["E12"], str | list[str]] = {}
    note: str | None = "none given"
    free: Any = None
    later: object = None


def test_words_are_text_only_where_text_is_wanted(saved):
    words = "[null, True, FALSE, 1.10]"
    loose = validate(Loose, read_yaml(saved(f"marks: {{E12: {words}}}\nfree: {words}\nlater: {words}")), "")
    assert loose.marks["E12"] == ["null", "True", "FALSE", "1.10"]
    assert json.dumps(loose.free) == "[null, true, false, 1.1]"
    assert validate(Recipe, {"version": "1", "names": loose.later}, "").names == loose.marks["E12"]


def test_keywords_match_in_any_case_and_a_key_with_no_value_has_its_default(saved):
    loose = validate(Loose, read_yaml(saved("format: '1'\nauthor: Model\nmarks: {e12: 1984}\nnote:")), "")
    assert loose == Loose(author="model", marks={"E12": "1984"}, note=None)
    assert validate(Recipe, read_yaml(saved("version: 1\nnames:\n")), "") == Recipe(version="1")


def test_yaml_keeps_spaces_only_in_quotes_and_blocks(saved):
    path = saved("a: Le\xa0Guin\xa0\nb: ' x '\nc: >\n  y\n")
    assert read_yaml(path) == {"a": "Le Guin", "b": " x ", "c": "y\n"}
    assert read_yaml(str(path), tidied=True) == {"a": "Le Guin", "b": "x", "c": "y\n"}


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "is empty"),
        ("a: 1\nb: 2\na: 3\n", "line 3.*'a' is given twice"),
        ("a:\n\tb: 1\n", "line 2.*not tabs"),
        ("a: !!python/object/apply:os.getcwd []", "line 1: not valid YAML"),
        ("a: &a [*a]", "inside its own anchor"),
        (ALIASES, "more than the limit"),
        ("[" * 200, "nested deeper"),
        ("[" * 100_000, "nest"),
        ("```yaml\na: 1\n```\n", "line 1.*Markdown"),
    ],
    ids=range(9),
)
def test_bad_yaml_is_refused_with_its_line(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_yaml(saved(text))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"verison": "1"}, "recipe: unknown key 'verison'. Did you mean 'version'? 'version' is missing."),
        ({"version": "1", "steps": [{"min_suport": 1}]}, "'steps[0].min_suport'. Did you mean 'min_support'?"),
        ({"version": "1", "colour": 1}, "The keys are: version, names, sets, steps."),
        ({"version": "1", "steps": [{"min_support": "many"}]}, "(found 'many')"),
        ({"version": "1", "Names": ["a"], "NAMES": ["b"]}, "unknown key 'NAMES'"),
        ({"version": None}, "version: should be a valid string (found null)"),
        ([], "should be a mapping"),
    ],
)
def test_validation_says_what_to_change(data, message):
    with pytest.raises(InputError) as raised:
        validate(Recipe, data, "recipe")
    assert message in str(raised.value)


PIECES = [*'[]{}",: \n-&*?a1', "!!int ", "!!float ", "!!bool ", "<<", "null", "\\u", "\x01"]


@given(st.lists(st.sampled_from(PIECES), max_size=15))
@pytest.mark.parametrize("read", [read_json, read_yaml, lambda path: list(read_jsonl(path))])
def test_any_text_gives_plain_data_or_our_error(tmp_path_factory, read, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzz"
    path.write_text("".join(pieces))
    try:
        assert json.dumps(read(path))
    except InputError as error:
        assert "fuzz" in str(error)


def test_a_line_beyond_the_limit_is_named_by_its_number(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LINE_LENGTH", 20)
    (tmp_path / "rows.jsonl").write_text('\n{"a": 1}\n{"a": "' + "x" * 50 + '"}\n')
    with pytest.raises(InputError, match="line 3: longer"):
        list(read_jsonl(tmp_path / "rows.jsonl"))
