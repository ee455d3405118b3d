"""Users' own versions of a task's prompts."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from curate.errors import InputError, unknown
from curate.evaluation.plan import Plan
from curate.files.atomic import write_text
from curate.files.text import read_text


def replace_prompts(plans: Sequence[Plan], sources: Iterable[Path]) -> list[Plan]:
    """Each file, and each file in a folder, replaces the prompt of its name."""
    known = {name for plan in plans for name in plan.prompts}
    own = {}
    for source in sources:
        from curate.files.templates import variables

        for file in sorted(source.glob("[!.]*")) if source.is_dir() else [source]:
            own[file.name] = read_text(file)
            if file.name not in known:
                raise InputError(f"{file}: {unknown('prompt', file.name, known)}")
            try:
                variables(own[file.name])
            except InputError as error:
                raise InputError(f"{file}: {error}") from None

    def replaced(plan: Plan) -> Plan:
        changed = {
            name: own[name] for name, text in plan.prompts.items() if own.get(name, text).strip() != text.strip()
        }
        return plan.model_copy(update={"prompts": plan.prompts | changed, "own_prompts": sorted(changed)})

    return [replaced(plan) for plan in plans]


def copy_prompts(prompts: Iterable[tuple[str, str]], folder: Path) -> list[Path]:
    """Write prompts, given by name and text, into a folder for editing. An edited one is never overwritten."""
    files: dict[Path, str] = {}
    for name, text in prompts:
        if files.setdefault(folder / name, text) != text:
            raise InputError(f"Two of these tasks have a prompt named {name}. Copy one task's prompts at a time.")
    for file, text in files.items():
        if file.exists() and read_text(file) != text:
            raise InputError(f"{file} exists and differs from the shipped prompt. Choose another folder.")
    for file, text in files.items():
        write_text(file, text)
    return list(files)
