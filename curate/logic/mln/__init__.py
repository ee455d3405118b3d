"""Markov logic over weighted rules and facts. `docs/iknow.md` states the semantics.

`solver` labels a knowledge base with MaxSAT. `reference` labels it again, and shares only `model` with it.
"""
