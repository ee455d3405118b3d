import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from scipy.stats import pearsonr

from curate.analysis.markdown import markdown_table
from curate.workspace.releases import open_release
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
    assert tab.locator("#summary td:first-child").all_inner_texts() == ["good", ODD_NAME]
    assert "good is better" in tab.inner_text("#differences")
    assert "The share of right answers. Higher is better." in tab.inner_text("#summary")
    assert tab.locator(".examples .missed .gold").count() >= 2
    assert tab.locator("h3", has_text="Samples by task").count() == 1
    assert tab.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth > 0)") == [True] * 3
    assert tab.inner_text("#count") == "125 of 125 samples"
    tab.click("#more")
    assert tab.locator("#list .item").count() == 80
    assert not tab.get_by_label("parity", exact=True).is_visible()
    tab.get_by_label("task", exact=True).select_option("sums")
    assert tab.get_by_label("parity", exact=True).is_visible()
    tab.get_by_label("model", exact=True).select_option(label=ODD_NAME)
    tab.get_by_label("outcome", exact=True).select_option("wrong")
    assert tab.locator("#list .outcome").all_inner_texts() == ["wrong"] * odd["outcomes"]["wrong"]
    tab.get_by_label("outcome", exact=True).select_option("all")
    tab.get_by_label("Search").fill("ONERROR")
    assert tab.locator("#list .item").count() == sum(terms(prompt)[1] == 3 for prompt in server.prompts[:60]) > 0
    tab.locator("#list summary").first.click()
    assert tab.locator("#list td.reply").first.inner_text() == MARKUP
    tab.locator("#list .folded summary").first.click()
    assert tab.locator("#list dd[data-role=reply]").first.inner_text() == MARKUP
    assert "plus 3?" in tab.locator("#list dd[data-role=prompt]").first.inner_text()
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


def test_a_paper_gets_labelled_tables_of_its_choice(evaluate, tmp_path):
    evaluate(model="poor,good")
    run("report", "--out", tmp_path / "all.tex")
    latex = (tmp_path / "all.tex").read_text()
    labels = re.findall(r"\\label\{tab:(.*)\}", latex)
    assert labels[:3] == ["summary", "differences", "sums-scores"]
    assert len(set(labels)) == latex.count(r"\begin{table}")
    assert all(table.find("\ngood") < table.find("\npoor") for table in latex.split("\\midrule") if "\npoor" in table)
    run("report", "--out", tmp_path / "some.tex", "--table", "summary,*-outcomes")
    assert re.findall(r"\\label\{tab:(.*)\}", (tmp_path / "some.tex").read_text()) == ["summary", "sums-outcomes"]
    assert "Did you mean 'summary'" in run("report", "--out", tmp_path / "r.tex", "--table", "sumary", code=2).err


@pytest.mark.slow
@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("svg", b"<svg")])
def test_charts_are_written_as_files(evaluate, tmp_path, format, start):
    evaluate()
    run("report", "--out", tmp_path / "r.md", "--charts", tmp_path / "charts", "--chart-format", format)
    assert (tmp_path / "charts" / f"sums-accuracy-by-parity.{format}").read_bytes().startswith(start)


def test_the_items_that_tell_nothing_and_the_suspects_are_written_for_review(release, evaluate, tmp_path):
    evaluate()
    flags = ["--out", tmp_path / "r.md", "--suspects", tmp_path / "suspects", "--all-right", tmp_path / "easy"]
    assert "two or more models" in run("report", *flags, code=2).err
    evaluate(model="poor")
    run("report", *flags)
    seconds = {row["id"]: row["terms"][1] for row in open_release(release).rows("sums")}
    assert (tmp_path / "suspects").read_text().split() == sorted(id for id, b in seconds.items() if b % 7 == 0)
    assert (tmp_path / "easy").read_text().split() == sorted(id for id, b in seconds.items() if b % 7 and b % 2)
