"""Each task's reader, and a tally of how a file of replies with known meanings is read."""

import json
from collections import Counter

from curate.families.ascb import replies as ascb
from curate.llm import answers


def _letter(reply):
    place = answers.read_choice(reply, ["True", "False", "Uncertain"])
    return None if place is None else "ABC"[place]


def _relation(reply):
    name = ascb.read_relation(reply)
    return None if name == ascb.UNREADABLE else name


READERS = {
    "iknow-qa": answers.read_name,
    "iknow-rectification": answers.read_numbered,
    "iknow-rule-selection": answers.read_numbers,
    "logicbench-cross": answers.read_yes_no,
    "logicbench-single": _letter,
    "membership": answers.read_yes_no,
    "ascb-classify": _relation,
    "ascb": answers.read_list,
}


def _comparable(value):
    """As the scorers compare: names in normal form."""
    if isinstance(value, list | tuple):
        return [_comparable(each) for each in value]
    return answers.normal(value) if isinstance(value, str) else value


def tally(path):
    """How many replies are read `as meant`, as `unparsable` or as `something else`, and those of the last two."""
    counts, missed = Counter(), []
    for line in path.read_text("utf-8").splitlines():
        case = json.loads(line)
        found = READERS[case["task"]](case["reply"])
        if _comparable(found) == _comparable(case["means"]):
            counts["as meant"] += 1
        else:
            counts["unparsable" if found is None else "something else"] += 1
            missed.append((case["task"], case["reply"], case["means"], found))
    return counts, missed
