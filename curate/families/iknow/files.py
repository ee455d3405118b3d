"""Knowledge bases as files."""

from pathlib import Path

from curate.errors import InputError
from curate.files.atomic import write_text
from curate.files.documents import read_json
from curate.files.validation import did_you_mean, validate
from curate.logic.mln.export import Syntax, export
from curate.logic.mln.model import KnowledgeBase
from curate.progress import log

_MOST_WARNINGS = 5


def read_knowledge_base(path: Path | str) -> KnowledgeBase:
    """Warns of names that match nothing, since a slip in one silently changes the answer."""
    try:
        document = read_json(path)
    except InputError:
        if Path(path).suffix.lower() not in (".mln", ".db") or not Path(path).is_file():
            raise
        raise InputError(
            f"{path} is not JSON. Alchemy's and Tuffy's syntax is written by `curate mln export`, but not read. "
            "Give the rules and facts as JSON, as in a release's column `kb`."
        ) from None
    kb = validate(KnowledgeBase, document, str(path))
    facts = (*kb.facts, *kb.new_facts)
    ruled = sorted({relation for rule in kb.rules for relation in rule.parsed.relations})
    named = [*kb.single_valued, *(kb.query or ())[1:], *(fact[1] for fact in facts)]
    for relation in [name for name in dict.fromkeys(named) if name not in ruled][:_MOST_WARNINGS]:
        log.warning("%s: no rule has the relation %r.%s", path, relation, did_you_mean(relation, ruled))
    entities = {name for fact in kb.facts for name in fact[::2]}
    if kb.query and kb.query[0] not in entities:
        log.warning("%s: no known fact names %r.%s", path, kb.query[0], did_you_mean(kb.query[0], sorted(entities)))
    return kb


def export_knowledge_base(kb: KnowledgeBase, syntax: Syntax, folder: Path | str) -> list[Path]:
    """Write the program, the evidence, the query and a key to their names, and return the paths."""
    files = {Path(folder, name): text for name, text in export(kb, syntax).items()}
    for path, text in files.items():
        write_text(path, text)
    return list(files)
