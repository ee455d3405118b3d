"""QA plus rectification with RC2Stratified and with OR-Tools CP-SAT, on the same ground networks.

    pip install ortools
    python benchmarks/mln.py RELEASE

It takes the knowledge bases of an iKnow release that have 8 facts per relation. Both times include grounding.
"""

import sys
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
from measure import cpu_seconds
from ortools.sat.python import cp_model

from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.network import MaxSat, Optimum
from curate.logic.mln.reference import Reference
from curate.logic.mln.solver import answer, rectify


class CpSat:
    def __init__(self, network, calls=sys.maxsize):
        self.model, self.calls = cp_model.CpModel(), calls
        self.variables = {number: self.model.new_bool_var("") for number in range(1, network.size + 1)}
        for clause in network.hard:
            self.require(clause)
        unmet = []
        for clause in network.soft:
            if len(clause) == 1:
                unmet.append(self.literal(-clause[0]))
            else:
                unmet.append(self.model.new_bool_var(""))
                self.model.add_bool_or([unmet[-1], *map(self.literal, clause)])
        self.model.minimize(cp_model.LinearExpr.weighted_sum(unmet, list(network.soft.values())))

    def literal(self, number):
        return self.variables[number] if number > 0 else ~self.variables[-number]

    def require(self, clause):
        self.model.add_bool_or([self.literal(number) for number in clause])

    def best(self):
        self.calls -= 1
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        if self.calls < 0 or solver.solve(self.model) != cp_model.OPTIMAL:
            return None
        true = frozenset(number for number, variable in self.variables.items() if solver.value(variable))
        return Optimum(round(solver.objective_value), true)


def by(backend):
    return lambda kb: (answer(kb, backend=backend).objects, rectify(kb, backend))


def by_reference(kb):
    reference = Reference(kb)
    return reference.answer()[0], reference.rectifications()


def main(release):
    rows = pq.read_table(release / "data/iknow-qa", columns=["kb"], filters=[("facts_per_relation", "=", 8)])
    kbs = [KnowledgeBase.model_validate_json(text) for text in rows["kb"].to_pylist()[:200]]
    methods = {
        "RC2Stratified": by(MaxSat),
        "truth tables where small": lambda kb: (answer(kb).objects, rectify(kb)),
        "CP-SAT": by(CpSat),
        "CP-SAT, first optimum only": by(partial(CpSat, calls=1)),
        "the verifier's method": by_reference,
    }
    seconds = dict.fromkeys(methods, 0.0)
    for kb in kbs:  # in turn, so that a change of load falls on all alike
        labels = {name: method(kb) for name, method in methods.items()}
        assert labels["RC2Stratified"] == labels["CP-SAT"] == labels["the verifier's method"], kb
        assert labels["RC2Stratified"] == labels["truth tables where small"], kb
        for name, method in methods.items():
            seconds[name] += cpu_seconds(partial(method, kb))
    print(f"{len(kbs)} knowledge bases, with the same labels from each full method")
    for name, spent in seconds.items():
        print(f"{name:28} {1000 * spent / len(kbs):6.1f} ms  {spent / seconds['RC2Stratified']:5.2f} times RC2's")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
