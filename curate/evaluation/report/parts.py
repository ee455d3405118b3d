"""The pieces of a report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from curate.core.scores import Cell, Measure
from curate.core.tasks import Chart, Table
from curate.evaluation.item_analysis import ItemAnalysis
from curate.evaluation.report.items import Listed


@dataclass
class Card:
    """A table, a chart, or a chart with its numbers."""

    title: str
    table: Table | None = None
    chart: Chart | None = None
    definitions: Sequence[tuple[str, str]] = ()
    """Each measure that it shows, and what that means."""
    warnings: Sequence[str] = ()
    label: str = ""
    """Names it in LaTeX, for `--table`, and as a chart's file. It is set once all cards are known."""

    @classmethod
    def of(cls, part: Table | Chart) -> "Card":
        return cls(part.title, table=part) if isinstance(part, Table) else cls(part.title, chart=part)

    @property
    def caption(self) -> str:
        """All that goes with its table, for formats that have only text."""
        meanings = (f"{name}: {meaning}" for name, meaning in self.definitions)
        return " ".join(filter(None, [*self.warnings, *meanings, self.table.note if self.table else ""]))


def definition(measure: Measure) -> tuple[str, str]:
    return measure.title, f"{measure.about} {'Higher' if measure.higher_is_better else 'Lower'} is better.".strip()


@dataclass
class Section:
    """The overview, the results of one task, or the analysis of a suite of them."""

    title: str
    release: str = ""
    fingerprint: str = ""
    summary: str = ""
    cards: list[Card] = field(default_factory=list)
    """What comes before the examples of wrong answers."""
    details: list[Card] = field(default_factory=list)
    own: list[Card] = field(default_factory=list)
    """The family's own analysis, which the page folds away."""
    cells: list[tuple[str, str, Cell]] = field(default_factory=list)
    """Every estimate, with its measure and facet."""
    items: list[Listed] = field(default_factory=list)
    samples: int = 0
    analysis: ItemAnalysis | None = None


def cards_in(sections: Sequence[Section]) -> Iterator[tuple[Section, Card]]:
    return ((section, card) for section in sections for card in (*section.cards, *section.details, *section.own))
