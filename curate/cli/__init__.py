"""The `curate` command. It parses, calls and prints; only the module of the command that was typed is imported."""

import errno
import gc
import importlib
import io
import logging
import os
import sqlite3
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from typing import Annotated, Any

import typer

from curate import __version__
from curate.cli.options import EXTRA_FLAGS, WorkspaceFlag, new_app
from curate.cli.output import print_json, printable
from curate.errors import CurateError
from curate.progress import log

# Each target is a function, or a Typer app of subcommands.
COMMANDS = {
    "demo": ("build:demo", "Build and score a small release of every family, offline."),
    "build": ("build:build", "Run a recipe, from its sources to a verified release."),
    "graph": ("graph:app", "Add, fetch and inspect knowledge graphs."),
    "mine": ("mine:mine", "Mine rules from a graph."),
    "propose": ("propose:propose", "Let a miner, generator or agent propose items."),
    "import": ("propose:import_", "Import items from files."),
    "items": ("items:app", "List, export, edit and reject items, also from a spreadsheet."),
    "review": ("review:app", "Have people review items in Label Studio."),
    "release": ("release:app", "Verify, audit, select from, twin, compare and publish releases."),
    "explain": ("explain:explain", "Show a row with the proof of its label."),
    "eval": ("evaluate:evaluate", "Run models or baselines on a release."),
    "score": ("score:app", "Score answers that were recorded elsewhere."),
    "compare": ("evaluate:compare", "Test whether runs differ."),
    "report": ("evaluate:report", "Write a report of runs."),
    "runs": ("evaluate:app", "List, export, score again and merge runs."),
    "train": ("train:app", "Export training data, and fine-tune for consistency."),
    "mln": ("mln:app", "Solve and export Markov logic knowledge bases."),
    "logic": ("logic:app", "Check entailment in first-order logic."),
}

# The flags of these depend on the family or the task, so they parse some themselves.
_SETTINGS: dict[str, dict[str, Any]] = {
    "eval": EXTRA_FLAGS,
    "propose": {**EXTRA_FLAGS, "help_option_names": []},
    "import": {**EXTRA_FLAGS, "help_option_names": []},
}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"curate {__version__}")
        raise typer.Exit


def _root(
    workspace: WorkspaceFlag = None,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Build, review, release and run solver-verified benchmarks of logical consistency. Start with `curate demo`."""
    if workspace:
        os.environ["CURATE_WORKSPACE"] = str(workspace)


def build_app(args: Sequence[str]) -> typer.Typer:
    """The command line, with the commands named in `args` in full and the others by name only."""
    app = new_app()
    app.callback()(_root)
    for name, (target, summary) in COMMANDS.items():
        if name not in args:
            app.command(name, help=summary)(lambda: None)
            continue
        module, _, attribute = target.partition(":")
        command = getattr(importlib.import_module(f"curate.cli.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name, context_settings=_SETTINGS.get(name))(command)
    return app


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = f"{record.levelname.capitalize()}: " if record.levelno >= logging.WARNING else ""
        print(printable(prefix + record.getMessage()), file=sys.stderr)


def _explain(error: Exception) -> tuple[str, int]:
    """The message and the exit code for an error that is no fault of ours."""
    if isinstance(error, CurateError):
        return str(error), error.exit_code
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or "disk is full" in str(error):
        return "The disk is full. Free some space and run the command again; finished work is kept.", 1
    if isinstance(error, MemoryError | BrokenExecutor):
        cause = "Memory ran out" if isinstance(error, MemoryError) else "A worker was killed, perhaps out of memory"
        return f"{cause}. Run the command again, with fewer --workers if it has them; finished work is kept.", 1
    if isinstance(error, sqlite3.DatabaseError) and not isinstance(error, sqlite3.OperationalError):
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise error
        return f"A database in the workspace is damaged ({error}). Restore it from a backup.", 2
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}.", 2
    return f"{error}. Run the command again once that is mended; finished work is kept.", 1


def main() -> int:
    """Run the process's command line."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here gains from them, and they spin as they start
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it searches every installed distribution
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack a name's letters
    gc.set_threshold(50_000)  # or importing alone sets off hundreds of collections
    if sys.argv[1:2] in (["graph"], ["mine"]):
        from curate.cli.allocator import reuse_memory

        reuse_memory()
        gc.set_threshold(500_000)  # their data is in arrays, so a collection would only go through the imports
    code = run(sys.argv[1:])
    gc.freeze()  # or the exit collects every imported module, to no purpose
    return code


def run(args: Sequence[str]) -> int:
    args = list(args)
    if args[:1] == ["--json"]:
        args = [*args[1:], "--json"]
    handler = _ToStderr()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        build_app(args[:3] if args[:1] and args[0].startswith("-") else args[:1])(args, prog_name="curate")
    except SystemExit as end:
        return int(end.code or 0)
    except KeyboardInterrupt:  # while the command's module is imported
        return 130
    except (CurateError, OSError, sqlite3.DatabaseError, MemoryError, BrokenExecutor) as error:
        message, code = _explain(error)
        print(printable(f"Error: {message}"), file=sys.stderr)
        if "--json" in args:
            print_json({"error": message})
        return code
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # how DuckDB passes on Ctrl-C
            return 130
        raise
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)
    return 0
