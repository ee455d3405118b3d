"""`curate mln`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from curate.cli.options import JsonFlag, new_app
from curate.cli.output import print_json, say
from curate.logic.mln.export import Syntax

app = new_app()

File = Annotated[Path, typer.Argument(metavar="KB.json", help="A knowledge base, as in a release's column `kb`.")]


@app.command()
def solve(
    file: File,
    json: JsonFlag = False,
    explain: Annotated[bool, typer.Option(help="Show the arguments, and what each answer costs.")] = True,
) -> None:
    """Answer a knowledge base's query, rectify its new facts, and say why."""
    from curate.families.iknow.files import read_knowledge_base
    from curate.families.iknow.solutions import explain_solution
    from curate.logic.mln import solver

    kb = read_knowledge_base(file)
    solution = solver.solve(kb)
    explanation = explain_solution(kb, solution) if explain else None
    if json:
        return print_json(asdict(solution) | {"explanation": explanation})
    if kb.query:
        say(f"{'Tied answers' if len(solution.answers) > 1 else 'Answer'}: {' | '.join(solution.answers) or 'none'}")
    say(f"Cost: {solution.cost:.12g}" + ("" if solution.margin is None else f", margin: {solution.margin:.12g}"))
    for facts in solution.rectifications if kb.new_facts else ():
        say("Rectification: " + ("; ".join(f"{r}({s}, {o})" for s, r, o in facts) or "no edit is needed"))
    if not solution.rectifications:
        say("No rectification: the new facts give a single-valued relation two objects, whatever is edited.")
    if explanation:
        say(f"\n{explanation}")
    return None


@app.command()
def export(
    file: File,
    syntax: Annotated[Syntax, typer.Option(help="The engine to write for.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    json: JsonFlag = False,
) -> None:
    """Write a knowledge base in Alchemy's or Tuffy's syntax."""
    from curate.families.iknow.files import export_knowledge_base, read_knowledge_base

    written = export_knowledge_base(read_knowledge_base(file), syntax, out)
    if json:
        print_json({"files": written})
    else:
        say("\n".join(f"Wrote {path}" for path in written))
