"""A release's task files for lm-evaluation-harness.

The harness imports whatever such a file names, and the fingerprint does not cover them. So verification holds each
to the text below: if that ever changes, `check_task_files` must still take the text that was released.
"""

import json
import re
from collections.abc import Iterable

from curate.release.gates import Gates
from curate.workspace.releases import OpenedRelease

_FOLDER, _MODULE = "lm_eval", "curate.evaluation.lm_eval"
_TASK_FILE = """\
# Needs the package logic-curate, whose prompts and scorers it uses. From the release's folder:
#   lm_eval --include_path lm_eval --tasks {name} --apply_chat_template --model ...
task: {name}
output_type: generate_until
custom_dataset: !function {module}.documents
dataset_kwargs:
  curate_task: {task}
test_split: test
num_fewshot: 0
description: system
doc_to_text: prompt
doc_to_target: target
process_results: !function {module}.score
generation_kwargs:
  until: []
  do_sample: false
  temperature: 0
  max_gen_toks: 2048
metadata:
  version: 1
metric_list:
"""
_METRIC = """\
  - metric: {measure}
    aggregation: !function {module}.weighted_mean
    higher_is_better: {better}
"""
_LISTED_METRIC = re.compile(r'  - metric: ("[^"\n]*")\n.*\n    higher_is_better: (true|false)\n')


def task_files(release: OpenedRelease) -> dict[str, str]:
    """The text of a task file for each single-turn task, by its path within the release."""
    files = {}
    for name, task in release.tasks().items():
        if task.single_turn and release.splits(task.config).get("test"):
            metrics = [(json.dumps(key), json.dumps(it.higher_is_better)) for key, it in task.measures.items()]
            files[f"{_FOLDER}/{name}.yaml"] = _task_file(name, metrics)
    return files


def _task_file(task: str, metrics: Iterable[tuple[str, str]]) -> str:
    """Each metric is a measure's name and whether higher is better, both as JSON."""
    text = _TASK_FILE.format(name=f"curate-{task}", task=json.dumps(task), module=_MODULE)
    return text + "".join(_METRIC.format(measure=name, module=_MODULE, better=better) for name, better in metrics)


def check_task_files(release: OpenedRelease, gates: Gates) -> None:
    """A file may list other measures than its task has today. The harness would import a module that lay beside it."""
    for path in sorted((release.folder / _FOLDER).rglob("*")):
        if path.is_dir() or path.name == ".DS_Store":
            continue
        name, text = path.relative_to(release.folder).as_posix(), path.read_text("utf-8", "replace")
        if name != f"{_FOLDER}/{path.stem}.yaml" or text != _task_file(path.stem, _LISTED_METRIC.findall(text)):
            gates.fail("harness", name, "curate writes no such file, and it could run other code or give other scores")
