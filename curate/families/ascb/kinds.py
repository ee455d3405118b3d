"""The family's kinds of item, and their checks."""

from itertools import combinations

from curate.core.family import Kind
from curate.core.items import Check
from curate.families.ascb.contents import Quadruple, Question
from curate.families.ascb.forms import QuadrupleForm
from curate.families.ascb.matching import normalise
from curate.families.ascb.verifier import verify
from curate.files.canonical import digest

LONGEST_QUESTION = 1000


def fault_in_question(name: str, text: str) -> str | None:
    if not any(character.isalpha() for character in text):
        return f"empty question: {name}"
    if len(text) > LONGEST_QUESTION:
        return f"question too long: {name} has over {LONGEST_QUESTION} characters"
    return None


def fault_in_questions(*questions: str) -> str | None:
    """The first of Q1, Q2 and so on that is empty or too long."""
    faults = (fault_in_question(f"Q{number}", text) for number, text in enumerate(questions, 1))
    return next(filter(None, faults), None)


def repetition(*questions: str) -> str | None:
    """The first of Q2, Q3 and so on that differs from an earlier one only in case, punctuation or articles."""
    for (first, earlier), (second, later) in combinations(enumerate(map(normalise, questions), 1), 2):
        if earlier == later:
            return f"Q{second} only repeats Q{first}"
    return None


class QuadrupleKind(Kind[Quadruple]):
    model = Quadruple
    form = QuadrupleForm()

    def check(self, content: Quadruple) -> Check:
        if fault := fault_in_questions(*content.questions):
            return Check.failed(fault)
        repeated = repetition(*content.questions)
        if content.proof is None:
            # Two published quadruples repeat a question, and must import. Agents have `repetition` as a check.
            return Check.well_formed(repeated or "")
        return Check.failed(repeated) if repeated else verify(content, content.proof)

    def text(self, content: Quadruple) -> str:
        return " | ".join(content.questions)

    def duplicate_key(self, content: Quadruple) -> str:
        """Q1's answers where they are known. Otherwise Q1 and its two parts, in either order and whatever Q2 is."""
        if content.proof:
            return digest(sorted(content.proof.answers[0]))
        return digest(normalise(content.q1), sorted(map(normalise, (content.q3, content.q4))))

    def group(self, content: Quadruple) -> str:
        return digest(content.proof.anchor if content.proof else normalise(content.q1))[:20]

    def edited(self, before: Quadruple, after: Quadruple) -> Quadruple:
        """Code cannot tell a mended comma from a changed meaning, so any change to a question drops the proof."""
        if after.questions != before.questions or after.proof is None:
            return after.model_copy(update={"proof": None})
        if after.proof != before.proof:  # it is checked again, but no endpoint has counted its answers
            return after.model_copy(update={"proof": after.proof.model_copy(update={"complete": False})})
        return after


class QuestionKind(Kind[Question]):
    model = Question

    def check(self, content: Question) -> Check:
        fault = fault_in_question("the base question", content.text)
        return Check.failed(fault) if fault else Check.well_formed()

    def text(self, content: Question) -> str:
        return content.text

    def duplicate_key(self, content: Question) -> str:
        return digest(normalise(content.text))
