"""What the family's items hold."""

from pydantic import Field

from curate.core.items import Content

QUESTIONS = ("q1", "q2", "q3", "q4")
FEWEST_ANSWERS = 3  # of a base question from the graph
MOST_ANSWERS = 100


class Entity(Content):
    iri: str
    label: str
    aliases: tuple[str, ...] = ()


class Proof(Content):
    """A quadruple's symbolic form, with all that is needed to derive its answers again."""

    queries: tuple[str, ...] = Field(min_length=4, max_length=4, description="SPARQL for Q1 to Q4.")
    answers: tuple[tuple[str, ...], ...] = Field(min_length=4, max_length=4, description="Their answers' labels.")
    facts: tuple[tuple[str, str, str], ...] = Field(description="Triples of IRIs, such as two for each answer to Q1.")
    entities: tuple[Entity, ...]
    anchor: str = Field(description="The IRI of the entity that all four questions name.")
    value: str = Field(description="The IRI of the entity that Q3 affirms and Q4 denies.")
    base_relation: str
    split_relation: str
    topic: str = Field(description="What the answers are, such as `films`.")
    complete: bool = Field(False, description="Whether the answers were counted again on a full endpoint.")
    open_ended: bool | None = Field(None, description="Whether Q1 may have far more answers in the world.")
    left_out: tuple[str, ...] | None = Field(
        None, description="The labels of the graph's other answers to Q1, which are in doubt or have no sure side."
    )
    by_comparison: bool | None = Field(
        None, description='Whether Q3 and Q4 give the value as the anchor\'s own, as in "the same mother as".'
    )

    @property
    def names(self) -> tuple[str, ...]:
        """The labels that Q3 and Q4 must have, the anchor's first."""
        return tuple(map(self.label, (self.anchor,) if self.by_comparison else (self.anchor, self.value)))

    def label(self, iri: str) -> str:
        return next((entity.label for entity in self.entities if entity.iri == iri), "")


class Quadruple(Content):
    """Four questions for lists: Q2 has the answers of Q1, and Q3 and Q4 divide them in two."""

    q1: str
    q2: str
    q3: str
    q4: str
    proof: Proof | None = None

    @property
    def questions(self) -> tuple[str, str, str, str]:
        return self.q1, self.q2, self.q3, self.q4


class Question(Content):
    """A base question, from which agents make a quadruple."""

    text: str
    paraphrases: tuple[str, ...] = ()
    query: str | None = None
    broader: tuple[str, ...] = Field((), description="Questions whose answers include this one's.")
    narrower: tuple[str, ...] = Field((), description="Questions whose answers are among this one's.")
    disjoint: tuple[str, ...] = Field((), description="Questions that share no answer with this one.")
