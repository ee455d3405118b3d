import pytest

from tests.commands import run


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("mine --out a.tsv --out=b.tsv", "--out takes one value, but was given a.tsv and b.tsv"),
        ("mine --count-reflexive --no-count-reflexive", "--count-reflexive / --no-count-reflexive takes one"),
        ("graph show -w a --workspace b", "--workspace takes one"),
        ("-w a -w b graph show", "--workspace takes one"),
        ("-w a graph show -w b", "--workspace takes one"),
        ("propose iknow rules --min-support 1 --min-support 2", "--min-support takes one"),
    ],
)
def test_a_repeated_flag_never_replaces_the_first(command, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in run(*command.split(), code=2).err


def test_a_flag_may_repeat_its_value_and_a_list_grows(tmp_path):
    (tmp_path / "facts.tsv").write_text("A\tp\tB\nA\tq\tB\nA\tr\tB\n")
    flags = ["--properties", "p", "--properties", "q", "--json", "--json", "--language", "en", "--language", "en"]
    assert run("graph", "add", tmp_path / "facts.tsv", *flags).json["counts"]["facts"] == 2
