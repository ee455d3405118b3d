import tracemalloc

import pytest

from curate.errors import InputError
from curate.files import limits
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
        ("{{ name * 10000000000 }}", "more than the limit"),
        ("{{ 9 ** 999999999 }}", "not available"),
        ("{% set a = name %}" + "{% set a = a ~ a %}" * 60, "more than the limit"),
        ("{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}", "steps"),
        ("{{" + "(" * 5000, "nested too deeply"),
    ],
    ids=range(12),
)
def test_a_template_can_only_make_text(template, cause, monkeypatch):
    monkeypatch.setattr(limits, "TEMPLATE_STEPS", 1000)
    with pytest.raises(InputError, match=cause):
        render(template, name="x", names=[])


def test_filters_and_methods_that_widen_work_within_the_budget():
    template = """{% set n = namespace(all="") %}{% for a, b in pairs.items() %}{% set n.all = n.all ~ b %}{% endfor %}
{{ n.all | replace("1", "one") }}|{{ "-".join(names[1:]) }}|{{ names | map("upper") | join(", ") }}|{{ "7".zfill(3) }}
{% macro quoted(text) %}"{{ text }}"{% endmacro %}{{ quoted(none | default("x", true)) }} {{ names | tojson }}"""
    rendered = render(template, pairs={"a": 1, "b": 2}, names=["a", "b", "c"])
    assert rendered == 'one2|b-c|A, B, C|007\n"x" ["a", "b", "c"]'


@pytest.mark.parametrize(
    "template",
    [
        "{{ text | replace('a', text) }}",
        "{{ text.replace('a', text) }}",
        "{{ text.join(text) }}",
        "{{ text.translate({97: text}) }}",
        "{{ [text] | map('replace', 'a', text) | first }}",
        "{{ text | wordwrap(1, wrapstring=text) }}",
        "{{ text | indent(99999999, true) }}",
        "{{ [1] | tojson(indent=99999999) }}",
        "{{ text.encode().center(99999999) }}",
        "{{ (1).to_bytes(99999999) }}",
        "{{ range(999) | map(attribute='x', default=text) | join }}",
        "{% set a = text %}" + "{% set a = [a, a] %}" * 13 + "{{ a }}",
        "{% set a = text %}" + "{% set a = cycler(a, a).items %}" * 13 + "{{ a }}",
        "{% set all %}{% for n in range(9999) %}{{ text }}{% endfor %}{% endset %}",
        "{% macro all() %}{% for n in range(9999) %}{{ text }}{% endfor %}{% endmacro %}{{ all() }}",
        "{% set n = namespace() %}{% for i in range(9999) %}{% set n.a = namespace(a=n.a | default, b=text[1:]) %}"
        "{% endfor %}",
    ],
    ids=range(16),
)
def test_a_template_is_stopped_before_it_fills_the_memory(template, monkeypatch):
    monkeypatch.setattr(limits, "RENDERED_LENGTH", 50_000)
    monkeypatch.setattr(limits, "TEMPLATE_MEMORY", 500_000)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="more than the limit"):
            render(template, text="a" * 5000)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_a_long_text_can_be_put_into_another():
    text = "word " * 5000
    assert render("{{ (text ~ 'HERE') | replace('HERE', text) }}", text=text) == text * 2
