import ast
import inspect
import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared_rules import generator
from shared_rules.generator import LARGEST, Generator
from tests.shared_rules.on_micropython import run

BITS = 30


def draws(seed, limit, count):
    source = Generator(seed)
    return [source.below(limit) for _ in range(count)]


def assert_even(outcomes, kinds):
    """Chi-squared, within four standard deviations on either side: too even is a fault too."""
    counts = Counter(outcomes)
    assert len(counts) == kinds
    expected = counts.total() / kinds
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert abs(statistic - (kinds - 1)) < 4 * (2 * (kinds - 1)) ** 0.5


def bits_of(values):
    return (np.array(values)[:, None] >> np.arange(BITS)) & 1


def test_the_sequence_never_changes_since_records_depend_on_it():
    assert draws(7, 1000, 6) == [122, 101, 343, 387, 262, 688]
    assert draws(2**64, 1000, 6) == [104, 873, 75, 382, 365, 597]


@pytest.mark.parametrize("limit", [2, 6, 7, 16])
def test_pairs_of_successive_numbers_are_even(limit):
    values = draws(limit, limit, 20_000)
    assert_even(zip(values[::2], values[1::2], strict=True), limit**2)


def test_a_large_limit_does_not_favour_low_numbers():
    limit = LARGEST * 2 // 3  # without rejection, the lower half would come twice as often
    assert 0.47 < np.mean(np.array(draws(0, limit, 4000)) < limit // 2) < 0.53


def test_no_bit_of_a_number_predicts_a_bit_of_the_next():
    bits = bits_of(draws(0, LARGEST, 20_000))
    together = np.corrcoef(bits[:-1].T, bits[1:].T) - np.eye(2 * BITS)
    assert abs(together).max() < 5 / len(bits) ** 0.5


@pytest.mark.parametrize("distance", [1, 2**15, 2**30, 2**64])
def test_neighbouring_seeds_are_unrelated(distance):
    firsts = [Generator(number * distance).below(8) for number in range(10_000)]
    assert_even(zip(firsts[::2], firsts[1::2], strict=True), 64)


def test_each_bit_of_the_seed_flips_each_bit_of_the_state_half_the_time():
    seeds = range(0, 1000 << 10, 1 << 10)
    states = np.array([Generator(seed).state for seed in seeds])
    for bit in range(10):
        flipped = np.array([Generator(seed | 1 << bit).state for seed in seeds])
        assert abs(bits_of(states ^ flipped).mean(axis=0) - 0.5).max() < 0.07


def test_every_order_of_a_shuffle_is_as_likely():
    source = Generator(1)
    orders = []
    for _ in range(6000):
        items = bytearray(range(4))
        source.shuffle(items)
        orders.append(tuple(items))
    assert set(orders) == set(itertools.permutations(range(4)))
    assert_even(orders, 24)


@given(st.integers(0, 2**200), st.integers(1, LARGEST))
def test_a_packed_generator_goes_on_where_it_stopped(seed, limit):
    original, copy = Generator(seed), Generator(0)
    assert 0 <= original.below(limit) < limit
    copy.unpack(original.pack())
    assert copy.below(limit) == original.below(limit)


@pytest.mark.parametrize("data", [b"", b"\0\0\0", b"\0\0\0\0\0", b"\0\0\0\x40"])
def test_bytes_that_are_no_state_are_refused(data):
    with pytest.raises(ValueError):
        Generator(0).unpack(data)


def test_a_negative_seed_is_refused():
    with pytest.raises(ValueError):
        Generator(-1)


def test_no_intermediate_value_outgrows_a_small_integer_of_the_chip():
    """Desktop MicroPython has 63-bit small integers, so this watches every operator instead."""

    class Watch(ast.NodeTransformer):
        def visit_BinOp(self, node):
            return ast.Call(ast.Name("watch", ast.Load()), [self.generic_visit(node)], [])

    seen = []
    watched = {"watch": lambda value: seen.append(value) or value}
    tree = Watch().visit(ast.parse(inspect.getsource(generator)))
    exec(compile(ast.fix_missing_locations(tree), "generator", "exec"), watched)
    for seed, limit in itertools.product((0, 1, LARGEST), (1, 6, 2**29 + 1, LARGEST)):
        source = watched["Generator"](seed)
        source.state = seed
        for _ in range(300):
            source.below(limit)
    assert min(seen) >= -(2**30)
    assert 2**29 < max(seen) < 2**30


@pytest.mark.micropython
def test_micropython_draws_the_same_with_the_heap_locked_even_from_a_long_seed(micropython):
    script = """
import micropython
from shared_rules.generator import Generator
def draw(source, items):
    micropython.heap_lock()
    source.shuffle(items)
    value = source.below(1000)
    micropython.heap_unlock()
    print(value, items.hex())
draw(Generator(2**100 + 3), bytearray(range(9)))
"""
    source, items = Generator(2**100 + 3), bytearray(range(9))
    source.shuffle(items)
    assert run(micropython, "-c", script) == f"{source.below(1000)} {items.hex()}\n"
