import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from scipy.stats import pearsonr

from curate.analysis.markdown import markdown_table
from tests.browser import page  # noqa: F401
from tests.commands import run
from tests.evaluation.quiz import student, terms

MARKUP = "</script><img src=x onerror='window.ran=1'><b>bold</b>"
ODD_NAME = r"=a_b|<i>50% & \input{x}"


@pytest.mark.slow
def test_the_page_opens_offline_filters_its_samples_and_shows_replies_as_text(evaluate, server, tmp_path, request):
    server.script = lambda asked: MARKUP if terms(asked.prompt)[1] == 3 else student(asked)
    _, odd = evaluate(model=f"good,{ODD_NAME}")
    evaluate("--limit", 5, task="twice")
    run("report", "--out", tmp_path / "report.html")

    tab = request.getfixturevalue("page")
    tab.goto((tmp_path / "report.html").as_uri())
    assert tab.locator("#section-1 td").first.inner_text() in ("good", ODD_NAME)
    assert tab.get_by_role("heading", name="Samples by task").count() == 1
    assert tab.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth > 0)") == [True] * 3
    assert tab.inner_text("#count") == "125 of 125 samples"
    tab.click("#more")
    assert tab.locator(".item").count() == 80
    tab.get_by_label("model", exact=True).select_option(label=ODD_NAME)
    tab.get_by_label("outcome", exact=True).select_option("wrong")
    assert tab.locator(".item .outcome").all_inner_texts() == ["wrong"] * odd["outcomes"]["wrong"]
    tab.get_by_label("outcome", exact=True).select_option("all")
    tab.get_by_label("Search").fill("ONERROR")
    assert tab.locator(".item").count() == sum(terms(prompt)[1] == 3 for prompt in server.prompts[:60]) > 0
    tab.locator(".item summary").first.click()
    assert tab.locator("dd[data-role=reply]").first.inner_text() == MARKUP
    assert "plus 3?" in tab.locator("dd[data-role=prompt]").first.inner_text()
    assert (tab.evaluate("window.ran"), tab.locator("#list b, main i").count()) == (None, 0)
    assert (tab.errors, tab.refused) == ([], [])


def test_tables_in_other_formats_keep_text_as_text(evaluate, tmp_path):
    (found,) = evaluate(model=ODD_NAME)
    run("report", *(flag for suffix in ("md", "tex", "csv") for flag in ("--out", tmp_path / f"r.{suffix}")))
    html = MarkdownIt().enable("table").render((tmp_path / "r.md").read_text())
    assert r"<td>=a_b|&lt;i&gt;50% &amp; \input{x}</td>" in html
    assert "Answers may be off by 0." in html
    latex = r"=a\_b\textbar{}\textless{}i\textgreater{}50\% \& \textbackslash{}input\{x\} & "
    assert latex in (tmp_path / "r.tex").read_text()
    whole, *parts = csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines())
    assert whole["model"] == f"'{ODD_NAME}"
    assert float(whole["low"]) == found["estimates"]["accuracy"]["low"]
    assert [(row["facet"], row["group"]) for row in parts] == [("parity", "even"), ("parity", "odd")]


@given(st.text("ab1 _*`[]()<>&|\\#-+=!~$.:;", min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_a_markdown_cell_reads_back_as_it_was(text):
    tokens = MarkdownIt("js-default", {"html": True}).parse(markdown_table(["head"], [[text]]))
    _, cell = (token for token in tokens if token.type == "inline")
    assert [(part.type, part.content) for part in cell.children] == [("text", text)]


def test_scores_are_correlated_with_a_table_of_outside_ones(evaluate, tmp_path):
    runs = evaluate(model="good,poor,absent,baseline/solver")
    outside = tmp_path / "outside.csv"
    outside.write_text("Model;Other;Remarks\nGood;80,5%;new\npoor;20\nbaseline/solver;85\nelse;n/a\n")
    run("report", "--outside", outside, "--out", tmp_path / "r.md")
    r, p = pearsonr([runs[place]["estimates"]["accuracy"]["value"] for place in (0, 1, 3)], [80.5, 20, 85])
    assert f"| Accuracy | 3 | {r:.2f} | {p:.3g} |" in (tmp_path / "r.md").read_text()
    assert "no scores for: absent." in (tmp_path / "r.md").read_text()
    outside.write_text("model,other\ngood,high\npoor,3\n")
    assert "line 2, other: 'high' is not" in run("report", "--outside", outside, "--out", tmp_path / "r.md", code=2).err


def test_a_stopped_run_is_reported_as_unfinished(evaluate, tmp_path):
    assert "no runs" in run("report", code=2).err
    evaluate("--budget-calls", 5, code=1)
    run("report", "--out", tmp_path / "r.md")
    assert "unfinished" in (tmp_path / "r.md").read_text()
    assert ".html, .md, .tex or .csv" in run("report", "--out", tmp_path / "r.pdf", code=2).err
