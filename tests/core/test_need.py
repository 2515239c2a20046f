import random
from itertools import product
from types import SimpleNamespace

from mdf_asp.core.need import compile_need, f_value
from mdf_asp.core.strength import Power, Strength


def census(size):
    return SimpleNamespace(size=lambda exact=False: (size, size), has_shares=lambda: False)


def test_thresholds_agree_with_f_for_any_number_of_outputs():
    rng = random.Random(0)
    for _ in range(300):
        groups = {str(n): rng.randint(1, 5) for n in range(rng.randint(1, 4))}
        k, size = rng.randint(1, 70), sum(groups.values())
        need = compile_need(Strength("", k=k), census(size), groups)
        for counts in product(*(range(most + 1) for most in groups.values())):
            flipped = dict(zip(groups, counts))
            met = sum(counts) == size if need.everyone else need.met(flipped)
            assert met == (f_value(flipped) >= max(k, 2))


def test_two_outputs_need_at_most_four_pairs_however_large_k_is():
    need = compile_need(Strength("", k=3**500), census(2000), {True: 1000, False: 1000})
    assert 0 < sum(step.state == 1 for step in need.steps) <= 4


def test_a_power_is_never_expanded():
    huge = Strength("", k=Power(99_999_999_999))
    assert not compile_need(huge, census(5), {True: 2, False: 3}).reachable
    assert compile_need(huge, census(2**60), {True: 2**60, False: 2**60}).cap == 99_999_999_999
