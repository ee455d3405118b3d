import sqlite3
import threading
from random import Random

import pytest
from rapidfuzz.distance import DamerauLevenshtein

from curate.core.items import Check, Content, Item, Provenance
from curate.errors import InputError
from curate.workspace import database
from curate.workspace.duplicates import NearDuplicates
from curate.workspace.store import Workspace
from tests.toy import item

pytestmark = pytest.mark.usefixtures("toy")
OK = Check.proved()


@pytest.fixture
def workspace():
    with Workspace() as opened:
        yield opened


class Note(Content):
    text: str
    extra: str | None = None


def test_ids_are_pinned():
    # sha256 of '["x.note",{"text":"Rhône"}]', worked out apart from our code
    assert Item("x.note", Note(text="Rhône")).id == "b3d0ed7e4a0f2a66a579"
    assert item(1, 2).id == "1e6402ffcf6929d05e83"


def test_an_id_ignores_composition_and_provenance():
    assert Item("x.note", Note(text="Rho\u0302ne"), Provenance("model")).id == Item("x.note", Note(text="Rhône")).id


def test_proposing_again_adds_provenance_and_keeps_a_rejection(workspace):
    first = item(1, 2, origin=Provenance(measures={"support": 10}))
    workspace.add(first, OK)
    workspace.reject(first.id, "review", "implausible")
    workspace.add(item(1, 2, origin=Provenance(measures={"support": 11})), OK)
    entry = workspace.get(first.id)
    assert (entry.status, entry.stage, entry.reason) == ("rejected", "review", "implausible")
    assert [origin.measures["support"] for origin in workspace.origins(first.id)] == [10, 11]


def test_withdrawal_passes_down_a_chain_and_is_undone(workspace):
    part = item(1, 2)
    whole = item(3, 3, uses=(part.id,))
    larger = item(6, 6, uses=(whole.id,))
    for each in (part, whole, larger):
        workspace.add(each, OK)
    workspace.reject(part.id, "review", "no")
    workspace.reject(part.id, "user", "no")
    workspace.restore(part.id, "review")
    assert workspace.get(larger.id).status == "withdrawn"
    workspace.restore(part.id, "user")
    assert workspace.get(larger.id).status == "live"


def test_edits_keep_the_first_key_and_may_lead_back(workspace):
    first, user = item(1, 2, split="dev"), item(3, 3, uses=(item(1, 2).id,))
    workspace.add(first, OK)
    workspace.add(user, OK)
    second = workspace.edit(first.id, item(1, 2, text="Add 1 to 2.").content, "test")
    third = workspace.edit(second.item.id, item(1, 2, text="Add one to two.").content, "test")
    assert (third.key, third.item.split, third.item.origin.text_by) == (first.id, "dev", "reviewer")
    assert workspace.standing(first.id)[1] == third.item.id
    assert workspace.get(user.id).status == "withdrawn"
    workspace.edit(third.item.id, first.content, "test")
    assert workspace.standing(second.item.id) == ("live", first.id)


def test_an_edit_that_fails_its_check_replaces_nothing(workspace):
    workspace.add(item(1, 2), OK)
    assert workspace.edit(item(1, 2).id, item(1, 2, total=4).content, "test").status == "rejected"
    assert workspace.get(item(1, 2).id).status == "live"


def test_a_newer_format_is_refused_and_untouched(workspace):
    workspace.db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    with pytest.raises(InputError, match="Upgrade curate"):
        Workspace()


def test_migrations_run_in_order_and_a_failed_one_changes_nothing(workspace, monkeypatch):
    workspace.add(item(1, 2), OK)
    now = database.FORMAT
    monkeypatch.setattr(database, "FORMAT", now + 2)
    monkeypatch.setattr(database, "MIGRATIONS", {now: "CREATE TABLE a (x);\n", now + 1: "DROP TABLE missing;\n"})
    with pytest.raises(sqlite3.OperationalError):
        Workspace()
    database.MIGRATIONS[now + 1] = "INSERT INTO a SELECT id FROM items;\n"
    with Workspace() as migrated:
        assert migrated.db.execute("SELECT x FROM a").fetchall() == [(item(1, 2).id,)]


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "workspace.sqlite").write_text("not a database, but long enough to have a header" * 9)
    with pytest.raises(InputError, match="damaged"):
        Workspace(tmp_path)


def test_many_first_openings_at_once_all_succeed():
    def add(number):
        with Workspace() as opened:
            opened.add(item(number, 1), OK)

    threads = [threading.Thread(target=add, args=(number,)) for number in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with Workspace() as opened:
        assert len(opened.ids("toy")) == 8


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("What are the tributaries of the Rhône?", "Which are the tributaries of the Rhone", True),
        ("List the tributaries of the Rhine.", "What are the tributeries of the Rhine?", True),
        ("What are the tributaries of the Rhône?", "What are the tributaries of the Rhine?", False),
        ("Which cities are in Austria?", "Which cities are in Australia?", False),
        ("Who were the children of Henry VII?", "Who were the children of Henry VIII?", False),
        ("Which films won in 1984?", "Which films won in 1985?", False),
        ("Which states border Peru?", "Which states do not border Peru?", False),
        ("Which cases are typical?", "Which cases are atypical?", False),
        ("All cats are pets.", "All pets are cats.", False),
        ("Is x < 3?", "Is x > 3?", False),
        ("Which foods have vitamin A?", "Which foods have vitamin?", False),
    ],
)
def test_near_duplicates(first, second, same):
    index = NearDuplicates()
    assert index.add(first, "first") is None
    assert (index.add(second, "second") == "first") == same


def test_near_duplicates_are_those_that_comparing_all_pairs_finds():
    def alike(first, second):
        (one, other), *more = [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]] or [("", "")]
        long_enough = min(len(one), len(other)) >= 6 and max(len(one), len(other)) >= 7
        slip = long_enough and one[0] == other[0] and DamerauLevenshtein.distance(one, other) == 1
        return one == other or (slip and not more)

    random, index, kept = Random(0), NearDuplicates(), []
    for _ in range(600):
        words = [random.choice(["rivers", "riverss"]), "".join(random.choices("xy", k=random.randint(5, 8)))]
        earlier = index.add(" ".join(words), " ".join(words))
        assert alike(words, earlier.split()) if earlier else not any(alike(words, other) for other in kept)
        kept += [] if earlier else [words]
    assert 50 < len(kept) < 300


def test_a_name_is_no_slip_although_another_text_has_it_as_a_word():
    index = NearDuplicates()
    texts = ["Who founded socialism?", "Which books are about Socialism?", "Which books are about socialist?"]
    assert [index.add(text, text) for text in texts] == [None] * 3
