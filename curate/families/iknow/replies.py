"""How names are compared. Replies are read by `curate.llm.answers`."""

from curate.llm.answers import normal as normal
