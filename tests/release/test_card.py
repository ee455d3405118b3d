"""What the card, the Croissant file and `explain` tell a reader."""

import json

import pyarrow as pa
import pytest

from curate.core.release import column
from curate.errors import InputError
from curate.release.card import write_card
from curate.release.explain import explain
from curate.workspace.releases import OpenedRelease
from tests import toy as toy_family
from tests.releases import forge


@pytest.fixture
def explained(monkeypatch):
    """Give the toy's config a difficulty and explanations."""
    config, rows = toy_family.Rows, toy_family.Rows.rows

    def text(self, row, *_):
        return {"explanation": f"Count {row['terms'][1]} on from {row['terms'][0]}."}

    def with_more(self, *args):
        for row in rows(self, *args):
            row.values.update(text(self, row.values), digits=len(str(row.values["answer"])))
            yield row

    more = [column("explanation", pa.string(), "Why."), column("digits", pa.int32(), "Of the sum.")]
    for name, value in {"schema": pa.schema([*config.schema, *more]), "rows": with_more, "text": text}.items():
        monkeypatch.setattr(config, name, value)
    monkeypatch.setattr(config, "difficulty", ("digits",))


def test_the_card_sums_up_difficulty_and_shows_a_hard_row_with_its_explanation(build, explained):
    folder = build()
    card, digits = (
        (folder / "README.md").read_text(),
        [row["digits"] for row in OpenedRelease(folder).rows("sums", "test")],
    )
    assert min(digits) < max(digits) == 4
    assert f"| `digits` | {min(digits)} |" in card
    assert "digits: 4\nexplanation: Count " in card


def test_explain_shows_a_row_and_checks_it_again(build, explained):
    folder = build()
    row = next(OpenedRelease(folder).rows("sums"))
    [found] = explain(folder, row["id"][:8])
    assert (found.labels, found.explanation, found.check) == ({"answer": row["answer"]}, row["explanation"], "proved")
    forge(folder, "sums", lambda rows: rows[0].update(explanation="Count 1 on from 2."))
    assert explain(folder, row["key"])[0].check == "failed"
    with pytest.raises(InputError, match="no row"):
        explain(folder, "zzzz")


def test_the_authors_statements_are_asked_for_until_they_are_there(build, caplog):
    bare = build("bare", version="1.0.0", card={"sections": {"ethics": "We care."}})
    assert (bare / "README.md").read_text().count("**Missing.**") == 2
    assert "intended_use, maintenance." in caplog.text
    card = {"intended_use": "For sums.", "maintenance": "By Ada.", "ethics": "We care.", "authors": ["Ada", "Bo"]}
    full = build("full", version="1.0.0", card=card | {"repository": "lab/sums"})
    assert "**Missing.**" not in (full / "README.md").read_text()
    croissant = json.loads((full / "croissant.json").read_text())
    assert croissant["rai:dataUseCases"].startswith("For sums.")
    assert croissant["rai:dataLimitations"] == ["It is a toy."]
    assert croissant["url"] in croissant["citeAs"]
    assert "author = {Ada and Bo}" in croissant["citeAs"]


def test_the_card_has_the_steps_notes_their_whole_funnel_and_their_parts(build, monkeypatch):
    plan = toy_family.Generator.plan

    def weeding(self, options, context):
        context.note("Zero counts as <even>.")
        context.dropped("too large", 7)
        return plan(self, options, context)

    monkeypatch.setattr(toy_family.Generator, "plan", weeding)
    for name, count in (("first", 40), ("kept", 40), ("grown", 50)):
        card = (build(name, count=count) / "README.md").read_text()
        assert "- `toy.generate`: Zero counts as &lt;even&gt;." in card
        assert f"| {count + 7} | {count} | too large (plan): 7 |" in card


def test_the_card_gives_the_date_on_which_a_graph_was_fetched(build):
    release = OpenedRelease(build())
    sources = [{"graph": {"endpoint": "the endpoint", "fetched": "2025-03-04"}}]
    assert "on 2025-03-04" in write_card(
        OpenedRelease(release.folder, release.manifest.model_copy(update={"sources": sources}))
    )
