"""Markov logic over weighted rules and facts. `docs/iknow.md` states the semantics.

`solver` labels a knowledge base, by MaxSAT or variable elimination, and `prover` finds what its explanation cites.
`reference` labels it again, by case analysis or a sweep, and `proof_check` checks the proof. The two sides share only
`model` and `proof`, which hold data.
"""
