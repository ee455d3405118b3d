"""`push` and `pull` against the bare SDK's import and export of the same tasks, on a real Label Studio.

    python benchmarks/review.py [--items 10000] [--answered 2000]

It starts a scratch server. Most of the work is that server's, so each figure is the CPU time of client and server
together (which needs Linux), with wall time beside it.
"""

import argparse
import os
import socket
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from label_studio_sdk import LabelStudio

from curate.core.items import Check
from curate.review.ledger import Ledger
from curate.review.pages import KEY, page
from curate.review.pull import pull
from curate.review.push import push
from curate.review.server import serve
from curate.workspace.store import Workspace
from curate.workspace.verdicts import Policy
from tests.review.samples import GOOD_RULE, rule
from tests.review.studios import result


def timed(server, work):
    def clocks():
        user, system = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return time.process_time() + (int(user) + int(system)) / os.sysconf("SC_CLK_TCK"), time.perf_counter()

    before = clocks()
    work()
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def compare(name, ours, bare):
    print(
        f"{name}: CPU {ours[0]:.1f} s against {bare[0]:.1f} s, ratio {ours[0] / bare[0]:.2f}; "
        f"wall {ours[1]:.1f} s against {bare[1]:.1f} s, ratio {ours[1] / bare[1]:.2f}"
    )


def measure(server, folder, items, answered):
    sdk = LabelStudio(base_url=server.credentials.url, api_key=server.credentials.token, timeout=3600)
    policy = Policy(reviewers=1, team=(server.credentials.email,))
    for name, count in (("warm-up", 5), ("work", items)):
        with Workspace(folder / name) as workspace, workspace.transaction():
            for number in range(count):
                workspace.add(rule(number), Check.well_formed())
    push(policy=policy, workspace=folder / "warm-up")
    pull(workspace=folder / "warm-up")

    ours = timed(server, lambda: push(policy=policy, workspace=folder / "work"))
    with Workspace(folder / "work") as workspace:
        ledger = Ledger(workspace)
        tasks = [page(ledger, task) for task in ledger.tasks.values()]
    (project,) = ledger.projects.values()

    def bare_import():
        twin = sdk.projects.create(title="Bare import", label_config=project.layout)
        sdk.projects.import_tasks(twin.id, request=tasks, return_task_ids=True)

    compare(f"push of {items:,} tasks", ours, timed(server, bare_import))

    if not answered:
        return
    # One request per annotation would take minutes, so answered copies are imported in place of some tasks.
    chosen = {task["data"][KEY] for task in tasks[:answered]}
    ids = [task["id"] for task in sdk.projects.exports.as_json(project.remote) if task["data"][KEY] in chosen]
    sdk.actions.create(id="delete_tasks", project=project.remote, selected_items={"all": False, "included": ids})
    answer = {"annotations": [{"result": result(project, **GOOD_RULE)}]}
    sdk.projects.import_tasks(project.remote, request=[task | answer for task in tasks[:answered]])

    def checked_pull():
        assert pull(workspace=folder / "work").verdicts["accepted"] == answered

    bare = timed(server, lambda: sdk.projects.exports.as_json(project.remote))
    compare(f"pull of {items:,} tasks, {answered:,} answered", timed(server, checked_pull), bare)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=10_000)
    parser.add_argument("--answered", type=int, default=2000, help="0 leaves out the pull")
    args = parser.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        for name in ("LABEL_STUDIO_URL", "LABEL_STUDIO_API_KEY"):
            os.environ.pop(name, None)
        with serve(port=port, data=Path(folder, "server")) as server:
            measure(server, Path(folder), args.items, args.answered)


if __name__ == "__main__":
    main()
