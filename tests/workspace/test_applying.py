"""Edits come back from a spreadsheet."""

import csv
import json
import os
import shutil
import subprocess
import sys

import openpyxl
import pytest

from curate.build import build
from curate.core import registry
from curate.core.items import Check, Item
from curate.families.ascb.contents import Question
from curate.families.logicbench.contents import Problem
from curate.files.shipped import shipped
from curate.propose.session import import_files, propose
from curate.release.gates import GateError
from curate.workspace.store import Workspace
from tests import toy as toy_family
from tests.commands import run
from tests.model_server import ModelServer


def state(workspace=None):
    with Workspace(workspace) as opened:
        return {each.item.id: (each.status, each.item.content) for each in opened.entries(status=None)}


def export(path, *flags):
    run("items", "export", path, *flags)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def apply(path, *flags, code=0):
    result = run("items", "apply", path, "--json", *flags, code=code).json
    return {change["row"]: (change["outcome"], change["detail"]) for change in result["changes"]}


@pytest.fixture
def sheet(toy, tmp_path):
    propose("toy.generate", count=8)
    return export(tmp_path / "sums.csv")


def test_good_rows_go_through_and_each_refusal_names_its_row(sheet, tmp_path):
    before = state()
    sheet[0]["text"] = "Add them."
    sheet[1]["reject"] = "dull"
    sheet[2] |= {"status": "Rejected", "reason": "too easy"}
    sheet[3]["total"] = "-1"
    sheet[4]["a"] = "many"
    sheet[5]["id"] = "1.23457E+19"
    file = save(tmp_path / "edited.csv", [*sheet, sheet[0] | {"text": "Sum them."}, sheet[0], sheet[6] | {"id": ""}])
    previewed = apply(file, "--dry-run", code=1)
    assert state() == before
    found = apply(file, code=1)
    assert found == previewed
    assert [found[row] for row in (2, 3, 4)] == [("edited", "text"), ("rejected", "dull"), ("rejected", "too easy")]
    causes = {5: "wrong total", 6: "valid integer", 7: "into a number", 10: "row 2 asks", 12: "no id"}
    assert {row for row, (outcome, _) in found.items() if outcome == "refused"} == causes.keys()
    assert all(cause in found[row][1] for row, cause in causes.items())
    after = state()
    assert [after[row["id"]][0] for row in sheet[:5]] == ["replaced", "rejected", "rejected", "live", "live"]
    assert len(after) == 9
    apply(file, code=1)
    assert state() == after


def test_an_item_that_changed_since_the_export_is_a_conflict(sheet, tmp_path):
    run("items", "edit", sheet[0]["id"], "--set", "text=Theirs.", "--reason", "r")
    run("items", "edit", sheet[1]["id"], "--set", "text=Theirs too.", "--reason", "r")
    run("items", "reject", sheet[2]["id"], "--reason", "r")
    sheet[0]["text"], sheet[1]["reject"], sheet[2]["text"] = "Mine.", "x", "Mine too."
    before = state()
    assert [outcome for outcome, _ in apply(save(tmp_path / "e.csv", sheet), code=1).values()] == ["conflict"] * 3
    assert state() == before


def test_rejected_items_can_be_mended_or_restored(toy, tmp_path):
    run("items", "reject", propose("toy.generate", {"wrong": 0.5}, count=3).proposal.ids[0], "--reason", "dull")
    rows = export(tmp_path / "all.csv", "--status", "rejected")
    assert apply(tmp_path / "all.csv") == {}
    wrong, dull = (next(row for row in rows if row["stage"] == stage) for stage in ("check", "user"))
    wrong["total"], dull["status"] = int(wrong["a"]) + int(wrong["b"]), "live"
    assert sorted(outcome for outcome, _ in apply(save(tmp_path / "e.csv", rows)).values()) == ["edited", "restored"]
    assert sum(status == "live" for status, _ in state().values()) == 4


def test_a_row_that_is_restored_and_edited_keeps_its_edit(sheet, tmp_path):
    run("items", "reject", sheet[0]["id"], "--reason", "dull")
    [row] = export(tmp_path / "rejected.csv", "--status", "rejected")
    file = save(tmp_path / "e.csv", [row | {"status": "live", "text": "Add them."}])
    assert apply(file) == {2: ("edited", "text")}
    assert ("live", "Add them.") in [(status, content.text) for status, content in state().values()]
    assert apply(file) == {}


def test_two_items_cannot_be_edited_into_one(sheet, tmp_path):
    same = {name: sheet[0][name] for name in ("a", "b", "total")} | {"text": "Add them."}
    found = apply(save(tmp_path / "e.csv", [row | same for row in sheet[:2]]), code=1)
    assert (found[2][0], found[3]) == ("edited", ("refused", "the edit would make it the same item as row 2's"))
    assert sum(status == "live" for status, _ in state().values()) == 8


@pytest.mark.parametrize(
    ("saved", "cause"), [("Is ?ód? far?", "encoding"), ("Is ÅÃ³dÅº far?", "encoding"), ("#NAME?", "formula")]
)
def test_what_a_spreadsheet_garbled_is_no_edit(toy, tmp_path, saved, cause):
    with Workspace() as opened:
        opened.add(toy_family.item(1, 2, text="Is Łódź far?"), Check.proved())
    [row] = export(tmp_path / "sums.csv")
    [(outcome, detail)] = apply(save(tmp_path / "e.csv", [row | {"text": saved}]), code=1).values()
    assert outcome == "refused"
    assert cause in detail
    assert apply(save(tmp_path / "e.csv", [row | {"text": "Is Lodz far?"}])) == {2: ("edited", "text")}


def test_json_lines_keep_their_types(sheet, tmp_path):
    run("items", "export", file := tmp_path / "sums.jsonl")
    first, *others = map(json.loads, file.read_text().splitlines())
    file.write_text("\n".join(map(json.dumps, [first | {"a": first["a"] + 1, "total": first["total"] + 1}, *others])))
    assert apply(file) == {1: ("edited", "a, total")}


@pytest.mark.slow
def test_a_kill_half_way_loses_nothing(sheet, tmp_path):
    before, file = state(), save(tmp_path / "e.csv", [row | {"text": f"Now {row['text']}"} for row in sheet])
    script = """
import os, signal, sys
from curate.workspace.applying import apply_items
from curate.workspace.store import Workspace
edit, done = Workspace.edit, []
def edit_or_die(*args):
    done.append(edit(*args))
    if len(done) == 4:
        os.kill(os.getpid(), signal.SIGKILL)
Workspace.edit = edit_or_die
apply_items(sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == -9
    assert state() == before
    assert len(apply(file)) == 8


def test_an_export_keeps_its_authorship_or_points_to_apply(toy, tmp_path):
    with ModelServer(lambda request: f"Kindly: {request.prompt}") as server:
        ids = run("propose", "toy", "agent", "--model", "m", "--base-url", server.url, "--json").json["ids"]
    run("items", "edit", ids[0], "--set", "text=Kindly add.", "--reason", "shorter")
    rows = export(file := tmp_path / "sums.csv")
    assert "curate items apply" in run("import", "toy", file, code=2).err
    recipe = {"name": "sums", "steps": [{"propose": "toy.files", "options": {"files": [file]}}]}
    with pytest.raises(GateError, match="review check failed for 5"):
        build(recipe, workspace=tmp_path / "other")
    save(file, [{name: row[name] for name in toy_family.Sum.model_fields} for row in rows])
    with pytest.raises(GateError, match="review check failed for 5"):
        build(recipe)


def reworded(text):
    return f"{text[:-1]} – “so” they say, café{text[-1]}"


def in_json(change):
    def changed(cell):
        change(value := json.loads(cell))
        return json.dumps(value, ensure_ascii=False)

    return changed


EDITS = {
    "iknow.rule": ("text", reworded),
    "iknow.wording": ("questions", in_json(lambda questions: questions.append(reworded(questions[0])))),
    "iknow.knowledge-base": ("phrasing", in_json(lambda phrasing: phrasing["with_article"].append("Netherlands"))),
    "ascb.quadruple": ("q2", reworded),
    "logicbench.scenario": ("queries", in_json(lambda queries: queries[0].update(text=reworded(queries[0]["text"])))),
    "ascb.question": ("text", reworded),
    "logicbench.problem": ("question", reworded),
    "membership.set": ("connection", lambda _: "=1+1"),
    "toy.sum": ("text", lambda _: 'Two lines,\nand a "quote"; 007'),
}


def through_libreoffice(path, extension, folder):
    """Open a file and save it, as a user does who takes the defaults."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    comma_quote_utf8 = "44,34,76"
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += [f"--infilter=CSV:{comma_quote_utf8}"] if path.suffix == ".csv" else []
    target = f"csv:Text - txt - csv (StarCalc):{comma_quote_utf8}" if extension == "csv" else extension
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(
        [*command, "--convert-to", target, "--outdir", folder, path], check=True, env=environment, timeout=120
    )
    return folder / f"{path.stem}.{extension}"


@pytest.mark.slow
def test_every_kind_comes_back_from_libreoffice_with_its_edits_and_nothing_else(toy, tmp_path):
    graph = shipped("releases", "sources", "sample-graph.ttl")
    propose("iknow.rules", graph=graph)
    propose("iknow.wordings")
    propose("iknow.knowledge-bases", {"facts_per_relation": [2]}, count=2)
    propose("ascb.graph", count=4)
    propose("logicbench.generator", count=3)
    import_files("membership", shipped("releases", "sources", "membership-sets.tsv"))
    problem = Problem(dataset="own", context="Ada flies.", question="Who flies?", options=("Ada", "1.0"), answer=0)
    with Workspace() as opened:
        opened.add(Item("ascb.question", Question(text="Which rivers flow into the Rhône?")), Check.well_formed())
        opened.add(Item("logicbench.problem", problem), Check.well_formed())
        for number, text in enumerate(
            ["Plain?", "007", "1.50", "TRUE", "=A1", "-2 + 3", " padded ", "2020-01-02", "'s"]
        ):
            opened.add(toy_family.item(number, 1, text=text), Check.proved())
    before = state()

    for written, saved in [("xlsx", "xlsx"), ("csv", "csv"), ("csv", "xlsx"), ("xlsx", "csv")]:
        shutil.copytree(tmp_path / "work", work := tmp_path / f"{written}-{saved}")
        rows = export(tmp_path / "items.csv", "-w", work)
        run("items", "export", file := tmp_path / f"items.{written}", "-w", work)
        assert apply(through_libreoffice(file, saved, tmp_path / "saved"), "-w", work) == {}

        places = {row["kind"]: place for place, row in enumerate(rows) if row["kind"] != "toy.sum" or row["a"] == "0"}
        assert places.keys() == EDITS.keys()
        typed = {places[kind]: (field, change(rows[places[kind]][field])) for kind, (field, change) in EDITS.items()}
        if written == "csv":  # as a user types a formula's text into a spreadsheet
            changes = {place: {field: f"'{text}" if text[0] == "=" else text} for place, (field, text) in typed.items()}
            save(file, [row | changes.get(place, {}) for place, row in enumerate(rows)])
        else:
            book = openpyxl.load_workbook(file)
            for place, (field, text) in typed.items():
                cell = book.active.cell(place + 2, list(rows[0]).index(field) + 1)
                cell.value, cell.data_type = text, "s"
            book.save(file)
        edited = through_libreoffice(file, saved, tmp_path / "saved")
        assert [outcome for outcome, _ in apply(edited, "-w", work).values()] == ["edited"] * len(EDITS)

        expected = []
        for place, (field, text) in typed.items():
            kind, (_, old) = registry.kind(rows[place]["kind"]), before[rows[place]["id"]]
            value = text if isinstance(getattr(old, field), str | None) else json.loads(text)
            expected.append(kind.edited(old, kind.model.model_validate({**old.model_dump(), field: value})))
        after = state(work)
        assert sorted(repr(after[id][1]) for id in after.keys() - before.keys()) == sorted(map(repr, expected))
        assert apply(edited, "-w", work) == {}
        assert state(work) == after
