"""Reading the answer that a reply commits to.

Each reader takes a `Reply` or its text, and gives None where the reply has no answer, hedges, or is unclear: a guess
would look like a score. None sees the gold answer, and all take time in proportion to the reply's length.
For another shape of answer, write a reader of passages for `find_answer`.
"""

from curate.llm.answers.choices import read_choice, read_word, read_yes_no
from curate.llm.answers.finding import Passage, Unclear, find_answer
from curate.llm.answers.lists import read_list
from curate.llm.answers.names import normal, read_name
from curate.llm.answers.numbered import read_numbered, read_numbers

__all__ = [
    "Passage", "Unclear", "find_answer", "normal", "read_choice", "read_list", "read_name", "read_numbered",
    "read_numbers", "read_word", "read_yes_no",
]  # fmt: skip
