import json
import zipfile

import pytest

from curate.workspace.released_items import read_items
from curate.workspace.releases import OpenedRelease
from tests.commands import run
from tests.model_server import ModelServer
from tests.releases import files_of


def rows(folder, split=None):
    return list(OpenedRelease(folder).rows("sums", split))


def imported(tmp_path, text="One and two?", **options):
    (tmp_path / "sums.csv").write_text(f"a,b,total,text\n1,2,3,{text}\n")
    return [{"propose": "toy.files", "options": {"files": ["sums.csv"], **options}}]


def test_another_workspace_gives_the_same_bytes(build, tmp_path):
    first = build("a", options={"wrong": 0.2})
    assert files_of(build("b", "-w", tmp_path / "other", options={"wrong": 0.2})) == files_of(first)
    assert len(rows(first)) == 40
    assert not {row["terms"][0] for row in rows(first, "dev")} & {row["terms"][0] for row in rows(first, "test")}


def test_only_a_draft_is_replaced_and_only_on_request(build):
    draft = files_of(build("draft"))
    assert "--replace" in build("draft", "--seed", 1, code=2).err
    assert files_of(build("draft")) == draft
    assert files_of(build("draft", "--seed", 1, "--replace")) != draft
    version = build("version", "--version", "1.0.0")
    kept = files_of(version)
    assert "never changes" in build("version", "--version", "1.0.0", "--seed", 1, "--replace", code=2).err
    assert files_of(version) == kept


def test_other_files_are_never_deleted(build, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "thesis.tex").write_text("years of work")
    assert "not a release" in build("mine", "--replace", code=2).err
    (build("draft") / "notes.txt").write_text("mine too")
    assert "notes.txt" in build("draft", "--seed", 1, "--replace", code=2).err


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sede": 1}, "seed"),
        ({"options": {"largset": 5}}, "largest"),
        ({"steps": [{"propose": "toy.generat"}]}, "toy.generate"),
        ({"configs": ["sum"]}, "Did you mean 'sums'"),
        ({"configs": [{"name": "sums", "balance": {"party": {"odd": 1}}}]}, "parity"),
        ({"graph": {"sources": ["missing.tsv"]}}, "missing.tsv"),
        ({"version": "1.0"}, "three numbers"),
        ({"license": "CC BY 4.0"}, "as in a Hub id"),
    ],
)
def test_a_slip_in_the_recipe_is_named_before_any_work(build, tmp_path, keys, message):
    assert message in build(code=2, **keys).err
    assert not (tmp_path / "work").exists()
    assert not (tmp_path / "out").exists()


def test_a_count_that_cannot_be_met_writes_nothing(build, tmp_path):
    assert "8 of the 40" in build(options={"largest": 2}, code=1).err
    assert not (tmp_path / "out").exists()


def test_model_written_text_needs_review_also_in_a_part(build):
    steps = [{"propose": "toy.agent", "count": 3}, {"propose": "toy.double"}]
    with ModelServer(lambda request: f"Kindly: {request.prompt}") as server:
        flags = ["--model", "m", "--base-url", server.url]
        assert "review check failed for 6" in build("out", *flags, steps=steps, code=1).err
        folder = build("out", *flags, "--allow-unreviewed", steps=steps)
    assert {row["text_by"] for row in rows(folder)} == {"model"}
    assert (folder / "README.md").read_text().split("# sums\n\n")[1].startswith("> **Unreviewed.** 6 ")


def test_a_licence_that_does_not_fit_lists_the_item(build, tmp_path):
    steps = imported(tmp_path, license="cc-by-nc-sa-4.0")
    failure = build(steps=steps, code=1).err
    assert run("items", "list", "--json").json["items"][0]["id"] in failure
    assert "sums.csv. Licence: cc-by-nc-sa-4.0" in (build(steps=steps, license="other") / "README.md").read_text()


def test_the_balance_gate(build):
    configs = [{"name": "sums", "balance": {"parity": {"even": 0.75, "odd": 0.25}}}]
    assert "parity is even in 50.0%" in build(configs=configs, code=1).err
    assert len(rows(build(configs=configs, options={"by_parity": True}))) == 40


def test_nothing_private_reaches_a_release(build, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-real-key-123")
    assert "e-mail address" in build(steps=imported(tmp_path, "Ask ada@example.org"), code=1).err
    steps = [{"propose": "toy.agent", "count": 2}, *imported(tmp_path)]
    card = {"sections": {"Contact": f"ada@example.org ran it in {tmp_path}/work"}}
    with ModelServer(lambda request: request.prompt) as server:
        folder = build("out", "--model", "m", "--base-url", server.url, "--allow-unreviewed", steps=steps, card=card)
    everything = b"".join(files_of(folder).values()) + repr(rows(folder)).encode()
    for private in ("sk-not-a-real", "ada@", str(tmp_path), server.url):
        assert private.encode() not in everything


def test_the_card_keeps_text_as_text_and_the_authors_sections(build, tmp_path):
    folder = build(
        steps=imported(tmp_path, "``` <script>"), title="A <b> | B", card={"sections": {"Ethics": "We *care*."}}
    )
    card = (folder / "README.md").read_text()
    assert "# A &lt;b&gt; \\| B" in card
    assert "````text\nquestion: ``` <script>" in card
    assert "## Ethics\n\nWe *care*." in card
    assert rows(folder)[0]["canary"] in card


def test_the_anonymous_zip_names_nobody_and_still_verifies(build, tmp_path):
    card = {
        "authors": ["Ada Lovelace"],
        "repository": "babbage-lab/sums",
        "citation": "@misc{x, author={Lovelace, Ada}}",
        "sections": {"Thanks": "Ada Lovelace thanks babbage-lab."},
    }
    folder = build(version="1.0.0", card=card)
    assert b"Lovelace" in files_of(folder)["croissant.json"]
    run("release", "anonymise", folder, "--out", tmp_path / "blind.zip")
    with zipfile.ZipFile(tmp_path / "blind.zip") as archive:
        archive.extractall(tmp_path / "blind")
    everything = b"".join(files_of(tmp_path / "blind").values())
    assert b"Lovelace" not in everything
    assert b"babbage" not in everything
    verified = run("release", "verify", tmp_path / "blind" / "sums", "--json").json
    assert verified["fingerprint"] == json.loads((folder / "manifest.json").read_text())["fingerprint"]


def test_the_anonymous_zip_has_no_name_in_a_credit_or_a_model(build, tmp_path):
    sets = {"files": ["curate:releases/sources/membership-sets.tsv"], "credit": "Ada Lovelace, 1843"}
    steps = [{"propose": "membership.file", "options": sets}, {"propose": "toy.agent", "count": 2}]
    card = {"authors": ["Ada Lovelace"], "repository": "babbage-lab/sums"}
    with ModelServer(lambda request: f"Kindly: {request.prompt}") as server:
        flags = ["--model", "babbage-lab/engine", "--base-url", server.url, "--allow-unreviewed"]
        folder = build("out", *flags, steps=steps, configs=["sums", "membership-sets"], card=card)
    run("release", "anonymise", folder, "--out", tmp_path / "blind.zip")
    with zipfile.ZipFile(tmp_path / "blind.zip") as archive:
        archive.extractall(tmp_path / "blind")
    for release, is_named in ((folder, True), (tmp_path / "blind" / "sums", False)):
        origins = "".join(record["origin"] for record in read_items(OpenedRelease(release)))
        for text in (origins, (release / "manifest.json").read_text(), (release / "README.md").read_text()):
            assert ("Lovelace" in text, "babbage" in text) == (is_named, is_named)
    run("release", "verify", tmp_path / "blind" / "sums", "--workers", 1)
