"""Searches in forked processes, which take turns and see each other's bounds."""

import subprocess
import sys

# A race forks, which only a process without other threads may do.
SCRIPT = """
import time
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.search.board import Aim, Board, Bound, Found
from mdf_asp.search.race import race

def stall(board):
    time.sleep(60)

def give_up(board):
    board.post(Bound(1))

def find(board):
    board.post(Found((0,), 7, Counterfactual([], [], 7)))
    stall(board)

def prove(board):
    while board.closest is None:
        time.sleep(0.01)
    board.post(Bound(board.closest))

race([stall, prove, give_up, stall, find], board := Board(Aim(), lambda event: None), 2)
print(board.lower, board.best.distance)
"""


def test_a_search_that_waited_its_turn_hands_its_bound_to_another():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], timeout=50) == b"7 7\n"
