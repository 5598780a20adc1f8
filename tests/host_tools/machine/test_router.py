"""Pipes that have to find their own way, after the changes that an owner of the game would make."""

import itertools

import pytest

from host_tools.machine import compile_file, reader, router, search
from shared_rules.gumgum import layout, tables
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC
from shared_rules.gumgum.validation import is_machine
from tests.host_tools.machine.edits import DOCUMENT, edited, saved

PIPES = [f"switches.{n}.{side}" for n in range(1, 6) for side in ("left", "right")]
PIPES += ["gear.pipe", "piston.pipe", "flame.pipe"]
# Half the width and height of each thing, by docs/machines.md.
HALVES = [(10, 10)] * 19 + [(16, 9)] * 5 + [(10, 10)] * 3 + [(16, 16)] * 2
HALVES += [(40, 14), (20, 20), (16, 16)]


def swap(one, other):
    return {f"{one}.at": DOCUMENT[other]["at"], f"{other}.at": DOCUMENT[one]["at"]}


def steps(route):
    """Each pixel of a pipe's middle line, and whether it runs level there."""
    for (x, y), (to_x, to_y) in itertools.pairwise(route):
        level = y == to_y
        assert (x == to_x) != level
        while (x, y) != (to_x, to_y):
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
            yield x, y, level


def assert_readable(machine, routes):
    """Judges pixel by pixel, with none of the router's own geometry."""
    centres = [thing.at for thing in machine.things]

    def under(x, y, reach):
        return {
            thing
            for thing, ((at_x, at_y), (across, down)) in enumerate(
                zip(centres, HALVES, strict=True)
            )
            if abs(x - at_x) < across + reach and abs(y - at_y) < down + reach
        }

    taken = {}
    for index, pipe in enumerate(machine.pipes):
        route, station = routes[pipe], {23 + pipe.end} if pipe.end else set()
        slots = set(map(machine.slots.index, pipe.slots))
        own = {*slots, centres.index(pipe.source.at), *station}
        way = list(steps(route))
        places = [(x, y) for x, y, _ in way]
        passed = [places.index(slot.at) for slot in pipe.slots]
        assert passed == sorted(passed), pipe.name
        assert route[0] == pipe.source.at
        assert under(*route[-1], -7) == station
        assert len(route) <= tables.LONGEST_ROUTE
        for x, y, level in way:
            assert 4 <= x <= 236 and 26 <= y <= 198, pipe.name
            assert under(x, y, 2) <= own, pipe.name
            if not under(x, y, 0) - slots:
                for side in range(-3, 4):
                    lane = (x, y + side, level) if level else (x + side, y, level)
                    assert taken.setdefault(lane, index) == index, pipe.name


def test_a_plain_way_has_the_fewest_bends():
    assert list(tables.route(CLASSIC, 1)) == [66, 34, 88, 34, 88, 182, 120, 182]


@pytest.mark.parametrize(
    "changes",
    [
        {"switches.2.left.to": "conveyor"},
        {"switches.1.left.to": "spinner"},
        {"switches.4.left.to": "spinner"},
        {"switches.2.right.to": "nowhere"},
        {"gear.pipe.through": ["top_left 2"]},
        {"piston.pipe.through": ["top_right 2", "bottom_right 2"]},
        swap("blue_kettle", "spinner"),
        swap("gear", "piston"),
    ],
    ids=str,
)
def test_a_changed_classic_is_routed_and_packed(tmp_path, changes):
    document = edited(DOCUMENT, changes)
    compiled = compile_file(saved(tmp_path, document))
    assert is_machine(compiled)
    flat = [tables.route(compiled, pipe) for pipe in range(layout.PIPES)]
    routes = [list(zip(route[::2], route[1::2], strict=True)) for route in flat]
    machine, _ = reader.read(document)
    assert_readable(machine, dict(zip(machine.pipes, routes, strict=True)))


def test_the_pipes_that_need_not_move_stay(tmp_path):
    compiled = compile_file(saved(tmp_path, edited(DOCUMENT, {"switches.2.left.to": "conveyor"})))
    moved = [
        p for p in range(layout.PIPES) if tables.route(compiled, p) != tables.route(CLASSIC, p)
    ]
    assert moved == [2]


def test_a_pipe_that_searches_takes_no_needless_bend():
    machine, _ = reader.read(edited(DOCUMENT, {"switches.1.right.to": "conveyor"}))
    way = search.best_way(machine.pipes[1], machine.things, [], [])
    assert {x for x, y in way if 34 < y <= 146} == {88}


def test_the_classic_needs_no_via():
    machine, _ = reader.read(
        edited(DOCUMENT, {"switches.5.left.via": None, "switches.5.right.via": None})
    )
    routes, faults = router.lay_pipes(machine)
    assert not faults
    assert_readable(machine, routes)


@pytest.mark.soak
@pytest.mark.parametrize("end", reader.ENDS)
@pytest.mark.parametrize("pipe", PIPES)
def test_any_pipe_of_the_classic_may_have_any_end(pipe, end):
    machine, _ = reader.read(edited(DOCUMENT, {f"{pipe}.to": end}))
    routes, faults = router.lay_pipes(machine)
    assert not faults
    assert_readable(machine, routes)
