"""Running models and baselines on a release."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from curate.core.release import Release
from curate.core.tasks import BASELINE, Sample
from curate.errors import InputError
from curate.evaluation.drawing import draw_samples, expected_count
from curate.evaluation.plan import Plan
from curate.evaluation.records import Examiner
from curate.evaluation.request import Selection, plan_baselines, plan_tasks
from curate.evaluation.store import Writer, writing
from curate.evaluation.summary import Evaluation, Planned, grouped, planned_table, summarise
from curate.files.arguments import Paths, paths, several
from curate.files.atomic import replacing
from curate.files.canonical import digest, file_sha256
from curate.llm.chat import Ask
from curate.llm.models import Models, ModelSettings
from curate.llm.running import run_all
from curate.progress import log, progress
from curate.workers import run_async
from curate.workspace.releases import OpenedRelease, open_release
from curate.workspace.store import Workspace


def evaluate(
    release: Release | Path | str,
    models: str | Sequence[str] = (),
    selection: Selection | None = None,
    *,
    settings: ModelSettings | None = None,
    replies: Paths = (),
    workspace: Path | str | None = None,
) -> Evaluation:
    """Run each model on each task, store the runs in the workspace, and score them. Calling it again resumes.

    A model is a profile, a server's name for one, or `baseline/NAME`; with none, every baseline runs. With `replies`,
    the one model is only a name, and its replies come from those files.
    """
    release, settings = open_release(release), settings or ModelSettings()
    models, replies = several(models), paths(replies)
    tasks = plan_tasks(release, selection or Selection(), models)
    baselines = plan_baselines(tasks, models or None)
    names = [model for model in dict.fromkeys(models) if not model.startswith(BASELINE)]
    if replies and len(names) != 1:
        raise InputError("Name the one model that wrote the replies, with --model.")
    if not models and settings.base_url:
        log.warning("No --model was named, so only the baselines run, and --base-url is not used.")
    if not names and not baselines:
        raise InputError("These tasks have no baselines. Name a model with --model.")
    with Workspace(workspace) as space, ExitStack() as stack:
        client = Models(settings, space.calls)
        if replies:
            from curate.llm.exchange import Exchange

            exchange = stack.enter_context(closing(Exchange(replies)))
            origin = {"imported": [path.name for path in replies]}, digest(sorted(map(file_sha256, replies)))
        asked = []
        for name in names:
            described, source = origin if replies else (client.describe(name), client.identity(name))
            update = {"model": name, "model_settings": described, "source": source}
            asked += [plan.model_copy(update=update) for plan in tasks]
        if settings.dry_run:
            return run_async(_dry_run(release, [] if replies else asked, client))
        # In one order, so that two commands cannot each hold a run that the other waits for.
        plans = sorted([*asked, *baselines], key=lambda plan: plan.name)
        writers = {plan.name: stack.enter_context(writing(space.runs, plan)) for plan in plans}
        for group in grouped(baselines, lambda plan: plan.task):
            run_baselines(release, [writers[plan.name] for plan in group])
        if replies:
            run_async(_ask(release, asked, exchange, 1, writers, resume=False))
            exchange.warn_of_unused()
        elif asked:
            run_async(_ask_models(release, asked, client, writers))
        runs = [writers[plan.name].run for plan in [*asked, *baselines]]
    return replace(summarise(runs), usage=client.usage)


def export_prompts(
    release: Release | Path | str, out: Path | str, selection: Selection | None = None, *, replies: Paths = ()
) -> int:
    """Write the prompts that `replies` does not answer yet as JSON Lines, and return their number.

    A conversation takes rounds: its next prompts come once the replies to its earlier ones are given.
    """
    from curate.llm.exchange import Exchange

    release, out, replies = open_release(release), Path(out), paths(replies)
    plans = plan_tasks(release, selection or Selection(), None)
    if any(out.resolve() == path.resolve() for path in replies):
        raise InputError(f"{out} holds replies. Export the prompts to another file.")
    with (
        replacing(out) as partial,
        partial.open("w", encoding="utf-8", newline="\n") as file,
        closing(Exchange(replies, file)) as exchange,
    ):
        run_async(_ask(release, plans, exchange, 1, {}))
        exchange.warn_of_unused()
    return exchange.exported


def run_baselines(release: OpenedRelease, writers: Sequence[Writer]) -> None:
    """Run some baselines of one task in one pass over its samples.

    A stopped run is resumed. A finished one is done afresh, as it costs nothing and the baseline may have changed.
    """
    plan = writers[0].run.plan
    jobs = [(writer, Examiner(writer.run.plan), writer.run.finished) for writer in writers]
    with progress(f"{plan.task}, baselines", expected_count(release, plan)) as advance:
        for position, sample in draw_samples(release, plan):
            for writer, examiner, afresh in jobs:
                if afresh or not writer.has(position, sample.id):
                    writer.add(position, examiner.baseline(sample))
            advance()
    for writer in writers:
        writer.finish()


async def _dry_run(release: OpenedRelease, plans: Sequence[Plan], client: Models) -> Evaluation:
    """One plan at a time, so that each one's part of the usage is known. A shared prompt counts for the first."""
    parts, usage = [], client.usage
    async with client:
        for plan in plans:
            before = replace(usage)
            await _ask(release, [plan], client.ask(plan.model), client.concurrency, {})
            counts = {
                name: getattr(usage, name) - getattr(before, name)
                for name in ("calls", "cached", "input_tokens", "output_tokens")
            }
            cost = usage.cost - (before.cost or 0) if usage.cost is not None and usage.cost != before.cost else None
            parts.append(Planned(plan.model, plan.task, cost=cost, **counts))
    return Evaluation(tables=[planned_table(parts)] if parts else [], usage=usage, planned=parts)


async def _ask_models(
    release: OpenedRelease, plans: Sequence[Plan], client: Models, writers: Mapping[str, Writer]
) -> None:
    async def ask_model(name: str) -> None:
        own = [plan for plan in plans if plan.model == name]
        try:
            await _ask(release, own, asks[name], client.concurrency, writers)
        finally:
            for plan in own:
                writers[plan.name].note(client.adjustments(name))

    try:
        async with client:
            asks = {plan.model: client.ask(plan.model) for plan in plans}
            # Batches wait for hours, so all go at once. Otherwise a local server would swap models for every call.
            await run_all(ask_model, asks, len(asks) if client.settings.batch else 1)
    except BaseException:
        if client.usage.calls:
            log.info("Before the stop: %s", client.usage)
        raise


async def _ask(
    release: OpenedRelease,
    plans: Sequence[Plan],
    ask: Ask,
    at_once: int,
    writers: Mapping[str, Writer],
    resume: bool = True,
) -> None:
    """Put the samples of one model's plans to it. A plan that has no writer is not stored."""
    counts = [expected_count(release, plan) or 0 for plan in plans]
    warned = False

    def jobs() -> Iterator[tuple[Examiner, Writer | None, int, Sample]]:
        for plan in plans:
            examiner, writer = Examiner(plan), writers.get(plan.name)
            for position, sample in draw_samples(release, plan):
                if resume and writer and writer.has(position, sample.id):
                    advance()
                else:
                    yield examiner, writer, position, sample

    async def work(job: tuple[Examiner, Writer | None, int, Sample]) -> None:
        nonlocal warned
        examiner, writer, position, sample = job
        record = await examiner.converse(sample, ask)
        if writer:
            writer.add(position, record)
            if record.error and not warned:
                warned = True
                log.warning("%s failed on sample %s, and the run goes on: %s", plans[0].model, sample.id, record.error)
        advance()

    with progress(plans[0].model or "Prompts", sum(counts) if all(counts) else None) as advance:
        await run_all(work, jobs(), at_once)
    for plan in plans if writers else ():
        writers[plan.name].finish()
