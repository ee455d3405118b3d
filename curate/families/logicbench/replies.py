"""Replies are read by `curate.llm.answers`."""

from curate.llm.answers import read_choice as read_choice
from curate.llm.answers import read_yes_no as read_yes_no
