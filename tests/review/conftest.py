import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from curate.files.atomic import replacing
from curate.review.installation import environment
from tests.commands import CURATE
from tests.review.studios import PEOPLE, MemoryStudio, RealStudio


@pytest.fixture
def studio(monkeypatch):
    """A server in memory, with three reviewers."""
    server = MemoryStudio()
    for module in ("pull", "push", "qualify", "step"):
        monkeypatch.setattr(f"curate.review.{module}.Studio", lambda: server)
    return server


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(folder, *flags, port=None):
    """Run `curate review serve`. A new database takes a minute to set up, so one is kept beside the installation."""
    blank, database = environment() / "blank-for-tests.sqlite3", folder / "data" / "label_studio.sqlite3"
    database.parent.mkdir(exist_ok=True)
    if blank.exists() and not database.exists():
        shutil.copy(blank, database)
    command = [*CURATE, "review", "serve", "--port", str(port or free_port()), "--data", database.parent, *flags]
    with subprocess.Popen(
        command, env=os.environ | {"XDG_CONFIG_HOME": str(folder)}, stdout=subprocess.PIPE
    ) as process:
        try:
            assert process.stdout.readline().startswith(b"Label Studio is at")
            if not blank.exists():
                with replacing(blank) as partial:
                    shutil.copy(database, partial)
            yield folder
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.fixture(scope="session")
def server_config(tmp_path_factory):
    """The config folder of a running server. Set CURATE_TEST_STUDIO to that of a scratch one to save its start."""
    if folder := os.environ.get("CURATE_TEST_STUDIO"):
        yield Path(folder)
    else:
        with serving(tmp_path_factory.mktemp("label-studio")) as folder:
            yield folder


@pytest.fixture(scope="session")
def real_server(server_config):
    saved = json.loads((server_config / "curate" / "label-studio.json").read_text())
    server = RealStudio(saved["url"], saved["token"])
    token = server.admin.get("/api/invite").json()["token"]
    for email in set(PEOPLE) - {user["email"] for user in server.admin.get("/api/users").json()}:
        assert server.enter(f"/user/signup/?token={token}", email)[1].status_code == 302
    return server


@pytest.fixture(scope="session")
def lead_login(server_config):
    saved = json.loads((server_config / "curate" / "label-studio.json").read_text())
    return saved["email"], saved["password"]


@pytest.fixture
def real_studio(real_server, server_config, monkeypatch):
    """A real Label Studio with three reviewers. Mark its tests with `REAL`, so that one server serves them all."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(server_config))
    return real_server
