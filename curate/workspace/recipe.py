"""Recipes: what to propose, what people review, and what to release."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, PositiveInt, field_validator, model_validator

from curate.core import registry
from curate.core.manifest import Name, Version
from curate.core.options import InputFile, Options, relative_to
from curate.errors import InputError, look_up
from curate.files.arguments import Paths, paths
from curate.files.shipped import shipped
from curate.files.validation import validate
from curate.workspace.verdicts import Policy

Share = Annotated[float, Field(ge=0, le=1)]


class Shares(NamedTuple):
    """Of the items, for each split but `test`, which has the rest."""

    dev: float
    train: float


class GraphSources(Options):
    sources: tuple[InputFile, ...] = Field((), description="Files of triples. Default: the workspace's current graph.")
    labels: tuple[InputFile, ...] | InputFile | None = Field(None, description="Tables of ids and their labels.")
    credit: str | None = Field(None, description="Who made the graph, and on what terms, for the card.")


def one_or_several(labels: Paths | None) -> Path | list[Path] | None:
    """Files as `GraphSources.labels` takes them. One stands alone, as it does in released manifests."""
    files = paths(labels or ())
    return files[0] if len(files) == 1 else files or None


class Step(Options):
    propose: str = Field(description="A proposer, as `family.name`.")
    options: dict[str, object] = Field({}, description="Its options; `curate propose FAMILY NAME --help` lists them.")
    count: PositiveInt | None = Field(None, description="How many items must pass.")
    attempts: PositiveInt | None = Field(None, description="The cap on attempts.")
    model: str | None = Field(None, description="A model or profile for this step, in place of the recipe's.")
    dev_share: Share | None = Field(None, description="For this step's items, in place of the recipe's.")
    train_share: Share | None = Field(None, description="Likewise.")
    review: Policy | None = Field(None, description="Stop here until people have reviewed the items.")


class ConfigChoice(Options):
    name: Name = Field(description="A config of one of the steps' families. The bare name will do as an entry.")
    count: PositiveInt | None = Field(None, description="For a config that draws a sample: its size.")
    options: dict[str, object] = Field({}, description="The config's own options.")
    balance: dict[str, dict[str, Share]] = Field({}, description="For a column, the share that each value must have.")
    tolerance: Share = Field(0.02, description="How far a share may be from its `balance`; one row is always allowed.")


class Bound(Options):
    task: str = Field(description="The task whose shortcuts are bounded.")
    shortcut: str | None = Field(None, description="One shortcut. Default: each of them.")
    measure: str | None = Field(None, description="Default: the first that the task audits.")
    where: dict[str, str] = Field({}, description="A value of one facet that the audit shows, such as `rung: 5`.")
    at_most: float | None = Field(None, description="The highest score that passes, a share as 0 to 1.")
    from_chance: float | None = Field(None, ge=0, description="How far a score may be from chance, either way.")


class Card(Options):
    authors: tuple[str, ...] = Field((), description="Names, for the card and the Croissant file.")
    repository: str | None = Field(None, description="The dataset's Hub id, OWNER/NAME.")
    citation: str | None = Field(None, description="BibTeX for this dataset.")
    url: str | None = Field(None, description="Its home page. Default: the repository's.")
    intended_use: str | None = Field(None, description="Markdown: what it is for, and what not.")
    maintenance: str | None = Field(None, description="Markdown: who keeps it, and where to report a bad item.")
    ethics: str | None = Field(None, description="Markdown: people in the data, reviewers' pay, foreseeable harm.")
    sections: dict[str, str] = Field({}, description="Further sections: Markdown under its heading.")


def _by_name(choice: Any) -> Any:
    return {"name": choice} if isinstance(choice, str) else choice


class Recipe(Options):
    name: Name = Field(description="The dataset's name, from which its canary is derived.")
    title: str | None = Field(None, description="The card's heading.")
    description: str = Field("", description="The card's first paragraph, in Markdown.")
    version: Version | None = Field(None, description="Without one, the release is a draft.")
    license: Name = Field("cc-by-4.0", description="The release's licence, by its Hub id.")
    seed: int = Field(0, description="All randomness derives from it.")
    dev_share: Share = Field(0.05, description="About this share of the items goes to the `dev` split.")
    train_share: Share = Field(0, description="About this share of the items goes to `train`, with no canary.")
    graph: GraphSources = Field(GraphSources(), description="See below. `--graph` replaces it.")
    model: str | None = Field(None, description="The model or profile that agents use.")
    steps: tuple[Step, ...] = Field(min_length=1, description="See below.")
    configs: tuple[Annotated[ConfigChoice, BeforeValidator(_by_name)], ...] = Field(
        (), description="Default: every config of the kinds that the steps propose."
    )
    verdicts: bool = Field(False, description="Add a config of the reviewers' verdicts and reasons, under pseudonyms.")
    audit: tuple[Bound, ...] = Field((), description="Bounds on the shortcuts' scores, which fail the build.")
    card: Card = Field(Card(), description="See below.")

    @field_validator("license")
    @classmethod
    def _in_lower_case(cls, license: str) -> str:
        return license.lower()

    @model_validator(mode="after")
    def _has_shares_that_fit(self) -> Self:
        if any(sum(self.shares(step)) > 1 for step in self.steps):
            raise ValueError("dev_share and train_share add up to more than 1")
        return self

    def shares(self, step: Step) -> Shares:
        dev = self.dev_share if step.dev_share is None else step.dev_share
        return Shares(dev, self.train_share if step.train_share is None else step.train_share)


def find_recipe(recipe: Path | str) -> Path:
    """The path itself, or the recipe of that name that curate or an installed family ships."""
    if Path(recipe).is_file():
        return Path(recipe)
    if Path(recipe).suffix or len(Path(recipe).parts) > 1:
        raise InputError(f"There is no recipe file {recipe}.")
    named = {path.stem: path for path in shipped("releases").glob("*.yaml")}
    if str(recipe) not in named:
        for name in registry.family_names():
            if data := registry.family(name).data:
                named |= {path.stem: path for path in (data / "releases").glob("*.yaml")}
    return look_up("recipe", str(recipe), named)


def parse_recipe(data: Any, overrides: Mapping[str, Any], path: Path) -> Recipe:
    """A recipe, with `overrides` in place of its top-level keys. Its files are relative to the folder of `path`."""
    with relative_to(path.parent):
        return validate(Recipe, {**data, **overrides} if isinstance(data, Mapping) else data, str(path))
