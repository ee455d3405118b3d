"""The family as its users meet it."""

import json

import pytest

from curate.families.membership.agents import names
from curate.families.membership.importers import split_elements
from curate.families.membership.templates import TEMPLATES
from curate.llm.connection import Connection
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import run
from tests.model_server import ModelServer, completion, refusal

SEASONS = ["spring", "summer", "autumn", "winter"]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("membership")
    run("build", "membership", "--count", 100, "--out", folder / "release", "-w", folder / "work", "--workers", 1)
    return OpenedRelease(folder / "release")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A user's release of a whole grid: one set, one order, and only the Python templates without split()."""
    folder = tmp_path_factory.mktemp("tiny")
    (folder / "sets.csv").write_text('elements,type\n"New York, York",unrelated\n')
    steps = [{"propose": "membership.file", "options": {"files": ["sets.csv"], "orders": 1}}]
    recipe = {"name": "tiny", "license": "mit", "steps": steps, "configs": ["membership", "membership-sets"]}
    (folder / "tiny.yaml").write_text(json.dumps(recipe))
    result = run("build", folder / "tiny.yaml", "--out", folder / "release", "-w", folder / "work", "--workers", 1)
    assert "'York' is inside 'New York'" in result.err
    return OpenedRelease(folder / "release")


def evaluate(release, server, *flags):
    return run("eval", release.folder, "--task", "membership", "--model", "m", "--base-url", server.url, *flags)


def sets(tmp_path):
    with Workspace(tmp_path / "work") as workspace:
        return [workspace.get(id).item for id in workspace.ids("membership.set")]


@pytest.mark.slow
def test_the_release_has_the_sample_the_queries_and_the_templates(release):
    sizes = {name: release.splits(name)["test"] for name in release.manifest.configs}
    assert sizes == {"membership": 100, "membership-sets": 22, "membership-queries": 3024, "membership-templates": 2880}
    for row in release.rows("membership"):
        assert row["prompt"].startswith("Answer with a single word. ")
        assert (row["answer"], row["check"]) == (row["element"] in row["listed"], "proved")


@pytest.mark.parametrize("config", ["membership", "membership-queries"])
def test_the_verifier_notices_a_changed_row(release, config):
    row, verify = next(release.rows(config)), release.config(config).verify
    assert verify(row, release).status == "proved"
    for change in ({"answer": not row["answer"]}, {"listed": [*row["listed"], "x"]}, {"set_type": "other"}):
        assert verify(row | change, release).status == "failed"


def test_the_verifier_runs_no_code_from_the_release(release, tmp_path):
    row = next(row for row in release.rows("membership") if TEMPLATES[row["template"]].is_python)
    prompt = row["prompt"].replace("```python\n", f"```python\nopen({str(tmp_path / 'ran')!r}, 'w')\n")
    config, changed = release.config("membership"), row | {"prompt": prompt}
    assert config.verify(changed, release).status == "proved"
    assert config.text(changed, release, 1) == {"prompt": row["prompt"]}
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("reply", ["North", refusal("No, I will not.")])
def test_an_undecided_reply_is_wrong_and_no_false_positive(release, reply):
    with ModelServer(reply) as server:
        (result,) = evaluate(release, server, "--json").json["runs"]
    assert set(server.prompts) == {row["prompt"] for row in release.rows("membership")}
    values = {name: estimate["value"] for name, estimate in result["estimates"].items()}
    assert values == {"accuracy": 0, "member_fpr": 0, "intruder_fpr": 0, "undecided": 1}


def test_a_limit_draws_from_the_whole_grid_and_is_weighted(release, tmp_path):
    with ModelServer("Yes") as server:
        (result,) = evaluate(release, server, "--limit", 150, "--json").json["runs"]
    assert result["estimates"]["accuracy"]["value"] == pytest.approx(2112 / 3024)
    assert result["estimates"]["accuracy"]["samples"] == 150
    run("report", "--out", tmp_path / "report.md")
    assert "Not claimed from a sample" in (tmp_path / "report.md").read_text()


@pytest.mark.slow
def test_shards_merge_into_a_whole_grid_that_pays_for_each_prompt_once(tiny, tmp_path, monkeypatch):
    paid = []

    async def complete(connection, request):  # thousands of calls over HTTP would take most of the suite's time
        paid.append(request["messages"][0]["content"])
        return json.dumps(completion("Yes" if "my_set" in paid[-1] else "No").body).encode()

    monkeypatch.setattr(Connection, "complete", complete)
    with ModelServer() as server:
        shards = [
            evaluate(tiny, server, "--full", "--shard", f"{n}/2", "-w", tmp_path / str(n), "--json") for n in (1, 2)
        ]
    assert tiny.splits("membership") == {"test": 4 * 1440}
    assert sorted(paid) == sorted({row["prompt"] for row in tiny.rows("membership")})
    run("runs", "merge", *(shard.json["runs"][0]["folder"] for shard in shards))
    run("report", "--out", tmp_path / "report.md")
    report = (tmp_path / "report.md").read_text()
    assert "Templates with no error on exactly" in report and "Minimal pairs" in report


def test_a_table_of_sets_is_read_with_a_reason_for_each_refusal(tmp_path):
    rows = ["007|NA|1984;Related;", "red|green|blue;complete;", "a|A;unrelated;", "x|y;whole;", "p|q;unrelated;r"]
    (tmp_path / "sets.csv").write_text("\n".join(["Elements;Type;Intruder", *rows]))
    result = run("import", "membership", tmp_path / "sets.csv")
    assert {item.content.elements for item in sets(tmp_path)} == {("007", "NA", "1984"), ("red", "green", "blue")}
    assert all(item.content.intruder for item in sets(tmp_path))
    assert all(cause in result.out + result.err for cause in ("repeated element", "unknown type", "needless intruder"))


@pytest.mark.parametrize(
    ("cell", "elements"),
    [
        ("a, b,c", ("a", "b", "c")),
        ("{a, b}", ("a", "b")),
        ("100,102", ("100", "102")),
        ("1,000, 2,000", ("1,000", "2,000")),
        ("a, b | c", ("a, b", "c")),
        ('["a|b", 1.50]', ("a|b", "1.50")),
        ('{"a", "b"}', ("a", "b")),
        ("['a', 'b']", ("a", "b")),
        ('"a", "b"', ("a", "b")),
        ("[a, b]", ("a", "b")),
        ("(a), (b)", ("(a)", "(b)")),
    ],
)
def test_elements_are_read_as_people_list_them(cell, elements):
    assert split_elements(cell) == elements


def agent(forgetful):
    proposals = iter([["sun", "sunset", "moon", "star"], SEASONS])

    def answer(request):
        if request.prompt.startswith("A puzzle"):
            return {"reason": "Everyone knows them.", "fair": True}
        if request.schema:
            return {"connection": "seasons", "elements": next(proposals)}
        if request.model == forgetful and "winter, summer, spring" in request.prompt:
            return "fall"
        return next(f"It is **{season.title()}**." for season in SEASONS if season not in request.prompt)

    return answer


@pytest.mark.parametrize("forgetful", [None, "b"])
def test_a_set_is_complete_only_if_every_judge_completes_it_in_every_order(tmp_path, forgetful):
    flags = ["--model", "m", "--judges", "a,b", "--count", 1, "--attempts", 1]
    with ModelServer(agent(forgetful)) as server:
        result = run("propose", "membership", *flags, "--base-url", server.url, code=1 if forgetful else 0)
    assert "'sun' is inside 'sunset'" in server.prompts[1]
    assert len({request.prompt for request in server.requests if request.model == "a"}) == 24
    if forgetful:
        assert not sets(tmp_path) and "not complete" in result.out + result.err
    else:
        (item,) = sets(tmp_path)
        assert (list(item.content.elements), item.origin.measures) == (SEASONS, {"completed_by": ["a", "b"]})


@pytest.mark.parametrize("reply", ["Northwest", "not West", "East, West", "South or West", "West? No."])
def test_a_reply_must_name_the_missing_element_alone(reply):
    assert not names(reply, "West")
