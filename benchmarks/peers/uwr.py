"""Peer: maxsat.py's clauses on UWrMaxSat, a MaxSAT Evaluation entrant.  Usage: uwr.py
PROBLEM.toml"""

import sys
from pathlib import Path

from hermax.incremental import UWrMaxSAT
from maxsat import MaxSat
from problem import read_problem, report


class Uwr(MaxSat):
    def solve(self) -> set[str] | None:
        problem, solver, violated = self.problem, UWrMaxSAT(), []
        self.last_check = lambda true: []
        if not (self.add_completions() if problem.is_incomplete else self.add_listed_models()):
            return None
        for a in problem.elements:
            solver.add_soft_unit(self.pick[a] if a in problem.x else -self.pick[a], 1)
        while True:
            for clause in self.clauses + violated:
                solver.add_clause(clause)
            if not solver.solve():
                return None
            true, self.clauses = {lit for lit in solver.get_model() if lit > 0}, []
            violated = [clause for check in self.checks for clause in check(true)]
            violated = violated or self.last_check(true)
            if not violated:
                return {a for a in problem.elements if self.pick[a] in true}


if __name__ == "__main__":
    problem = read_problem(Path(sys.argv[1]))
    report(problem, Uwr(problem).solve())
