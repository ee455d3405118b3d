import pytest

from curate.errors import InputError
from curate.files.templates import render, variables


def test_values_stay_text():
    assert render("{{ text }}\n", text="{{ 7 * 7 }} <b>") == "{{ 7 * 7 }} <b>\n"


def test_loops_filters_and_blocks_work():
    template = "{% for n in [1, 2] %}\n{{ loop.index }}/{{ loop.length }} {{ (word ~ n) | upper }}\n{% endfor %}\n"
    assert render(template + "{% filter title %}the end{% endfilter %}", word="a") == "1/2 A1\n2/2 A2\nThe End"
    assert variables(template + "{{ range(2) }}") == {"word"}


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{{ nmae }}", "'nmae' is undefined. It can use: name, names"),
        ("a\n{% if %}", "Line 2 of the template"),
        ("{{ name | nonesuch }}", "nonesuch"),
        ("{{ name.__class__ }}", "unsafe"),
        ("{{ '{0.__class__}'.format(name) }}", "unsafe"),
        ("{{ names.append(1) }}", "unsafe"),
        ("{% include 'other' %}", "cannot be filled in"),
        ("{{" + "(" * 5000, "nested too deeply"),
    ],
    ids=range(8),
)
def test_a_template_can_only_make_text(template, cause):
    with pytest.raises(InputError, match=cause):
        render(template, name="x", names=[])


def test_filters_and_methods_and_macros_work():
    template = """{% set n = namespace(all="") %}{% for a, b in pairs.items() %}{% set n.all = n.all ~ b %}{% endfor %}
{{ n.all | replace("1", "one") }}|{{ "-".join(names[1:]) }}|{{ names | map("upper") | join(", ") }}|{{ "7".zfill(3) }}
{% macro quoted(text) %}"{{ text }}"{% endmacro %}{{ quoted(none | default("x", true)) }} {{ names | tojson }}"""
    rendered = render(template, pairs={"a": 1, "b": 2}, names=["a", "b", "c"])
    assert rendered == 'one2|b-c|A, B, C|007\n"x" ["a", "b", "c"]'


def test_a_long_text_can_be_put_into_another():
    text = "word " * 5000
    assert render("{{ (text ~ 'HERE') | replace('HERE', text) }}", text=text) == text * 2
