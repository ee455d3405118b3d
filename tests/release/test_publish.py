"""The real `huggingface_hub` client against a stand-in. It reads its endpoint at import, so each call is a process."""

import json
import os
import subprocess
import sys

import pytest

from curate.workspace.releases import OpenedRelease
from tests.commands import CURATE, run
from tests.release.hub import REPO, TOKEN, Hub
from tests.releases import files_of, forge

pytestmark = pytest.mark.slow

LOAD = f"""
import datasets, json
datasets.config.USE_PARQUET_EXPORT = False  # that would ask the Hub's dataset viewer, on a host of its own
print(json.dumps(datasets.load_dataset("{REPO}", "sums", revision="v1.0.0", split="test").to_list()))
"""


@pytest.fixture
def hub(toy, tmp_path):
    with Hub() as server:

        def call(*args, code=0, token=TOKEN, program=CURATE):
            env = {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path / "hf"), "HF_TOKEN": token}
            env |= {"HF_HUB_OFFLINE": "0", "HF_HUB_DISABLE_XET": "1"}
            done = subprocess.run([*program, *map(str, args)], env=os.environ | env, capture_output=True, text=True)
            assert done.returncode == code, done.stderr
            return done.stderr if code else done.stdout

        server.call = call
        server.publish = lambda folder, *flags, **more: call(
            "release", "publish", folder, "--repo", REPO, *flags, **more
        )
        yield server


def held(hub, revision):
    return {name: data for name, data in hub.files(revision).items() if name != ".gitattributes"}


def test_two_versions_through_a_broken_upload_and_a_clashing_tag(build, hub):
    first = build("first", version="1.0.0")
    assert "upload manifest.json" in hub.publish(first, "--dry-run")
    assert hub.private is None

    answers = iter([None, 400])
    hub.faults["put"] = lambda: next(answers, None)
    assert "again" in hub.publish(first, code=1)
    assert 0 < len(hub.blobs) < len(list(first.rglob("*.parquet")))
    assert (held(hub, "main"), hub.private) == ({}, True)
    hub.faults["tag"] = lambda: hub.faults.pop("tag") and 400
    hub.publish(first, code=1)
    hub.publish(first)
    hub.publish(first)
    assert len(hub.commits) == 2
    assert held(hub, "v1.0.0") == files_of(first)

    assert "never moved" in hub.publish(build("clash", version="1.0.0", seed=1), code=1)
    assert "2.0.0 or higher" in hub.publish(build("small", version="1.1.0", seed=1), code=2)
    second = build("second", version="2.0.0", seed=1, dev_share=0)
    assert json.loads(hub.publish(second, "--json"))["deletions"] == ["data/sums/dev-00000.parquet"]
    assert (held(hub, "v1.0.0"), held(hub, "v2.0.0")) == (files_of(first), files_of(second))

    for tag, folder in (("v1.0.0", first), ("v2.0.0", second)):
        verified = json.loads(hub.call("release", "verify", f"{REPO}@{tag}", "--json"))
        assert verified["fingerprint"] == OpenedRelease(folder).fingerprint
    assert "100.0" in hub.call("eval", f"{REPO}@v1.0.0", "--task", "sums", "--model", "baseline/solver")
    assert json.loads(hub.call("-c", LOAD, program=[sys.executable])) == list(OpenedRelease(first).rows("sums", "test"))
    assert "no such version" in hub.call("release", "verify", f"{REPO}@v3.0.0", code=2)


def test_a_tag_that_appears_during_the_upload_is_left_alone(build, hub):
    hub.faults["commit"] = lambda: hub.refs.update({"v1.0.0": hub.refs["main"]})
    assert "never moved" in hub.publish(build(version="1.0.0"), "--public", code=1)
    assert (held(hub, "v1.0.0"), hub.private) == ({}, False)


def test_a_wrong_token_and_a_public_repository_are_refused(build, hub):
    folder = build(version="1.0.0")
    assert "HF_TOKEN" in hub.publish(folder, token="hf_wrong", code=1)
    hub.private = False
    hub.commit({})
    assert "--public" in hub.publish(folder, code=2)


def test_drafts_and_forged_releases_are_not_published(build):
    assert "draft" in run("release", "publish", build("draft"), "--repo", REPO, code=2).err
    folder = build(version="1.0.0")
    forge(folder, "sums", lambda rows: rows[0].update(answer=-1))
    assert "Nothing was published" in run("release", "publish", folder, "--repo", REPO, code=1).err
