import pytest

from curate.errors import InputError
from curate.mining.table import read_rules

AMIE = """Loading files...
Using HeadCoverage as pruning metric with minimum threshold 0.01
Rule\tHead Coverage\tStd Confidence\tPCA Confidence
?b  <marriedTo>  ?a   => ?a  <marriedTo>  ?b\t0.9\t0.9\t0.9
?f  born in  ?b  ?a  twin of  ?f   => ?a  born in  ?b\t0.1\t0.8\t0.9
?a  <livesIn>  <Oslo>   => ?a  <speaks>  <Norwegian>\t0.1\t0.8\t0.9
?a  wrote  ?b  ?a  directed  ?b   => ?a  produced  ?b\t0.1\t0.8\t0.9
4 rules mined.
"""
ANYBURL = """9\t8\t0.88\tmarriedTo(X,Y) <= marriedTo(Y,X)
9\t8\t0.88\t/people/born./in(X,Y) <= twin_(of)(X,A), /people/born./in(A,Y)
9\t8\t0.88\tspeaks(X,/m/05f_3) <= livesIn(X,Oslo_(city))
9\t8\t0.88\tgender(X,male) <=\x20
9\t8\t0.88\ta(X,Y) <= a(X,A), a(A,B), a(B,Y)
"""


def read(tmp_path, text, name="rules.txt", encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding=encoding)
    return list(map(str, read_rules(tmp_path / name)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_amies_rules_are_read_or_dropped_with_a_reason(tmp_path, caplog, encoding):
    assert read(tmp_path, AMIE, encoding=encoding) == [
        "marriedTo(y,x) -> marriedTo(x,y)",
        '"twin of"(x,y) & "born in"(y,z) -> "born in"(x,z)',
    ]
    assert "1 rule(s), on line 6: it names an entity" in caplog.text
    assert "1 rule(s), on line 7: three atoms must link three variables" in caplog.text


def test_anyburls_rules_are_read_or_dropped_with_a_reason(tmp_path, caplog):
    assert read(tmp_path, ANYBURL, "alpha-100") == [
        "marriedTo(y,x) -> marriedTo(x,y)",
        '"twin_(of)"(x,y) & "/people/born./in"(y,z) -> "/people/born./in"(x,z)',
    ]
    assert "2 rule(s), on line 3, 4: it names an entity" in caplog.text
    assert "1 rule(s), on line 5: the templates have one or two atoms" in caplog.text


def test_a_table_may_mix_the_notations(tmp_path):
    table = 'rule,note\n?b a ?a => ?a b ?b,\n"c(X,Y) <= a(X,Y)",\n"a(x,y) -> !b(y,x)",\n'
    assert read(tmp_path, table, "rules.csv") == ["a(y,x) -> b(x,y)", "a(x,y) -> c(x,y)", "a(x,y) -> !b(y,x)"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1\t1\t1.0\ta(X,c) <= b(X,d)\n", "no rules that fit"), ("?a  b   => ?a  c  ?b\t1\n", "line 1: Cannot read")],
)
def test_a_file_without_a_usable_rule_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)
