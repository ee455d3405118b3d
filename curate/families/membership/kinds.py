"""The family's one kind of item: a small set. The prompts over it are samples, never items."""

from collections.abc import Sequence
from random import Random

from curate.core.family import Kind
from curate.core.items import Check
from curate.families.membership.ambiguity import left_out
from curate.families.membership.contents import ElementSet, objection
from curate.families.membership.forms import SetForm
from curate.families.membership.twins import twin_of
from curate.files.canonical import derive_seed, digest


class SetKind(Kind[ElementSet]):
    model = ElementSet
    form = SetForm()

    def check(self, content: ElementSet) -> Check:
        """Code cannot tell whether a set is complete or related. Its queries' labels hold either way."""
        if reason := objection(content):
            return Check.failed(reason)
        return Check.well_formed("; ".join(left_out(content).values()))

    def text(self, content: ElementSet) -> str:
        return "{" + ", ".join(content.elements) + "}"

    def twins(self, contents: Sequence[ElementSet], seed: int) -> list[ElementSet]:
        return [twin_of(content, Random(derive_seed(seed, content.elements))) for content in contents]

    def duplicate_key(self, content: ElementSet) -> str:
        return digest(sorted(element.casefold() for element in content.elements))[:20]
