"""A translated loop must do what its Python does. The games' own are compared in test_playing."""

import ast
import json
import random
import re
import subprocess

import pytest

from host_tools import boards, npm
from host_tools.build.program import program
from host_tools.simulator.standins import micropython
from host_tools.web import flash, viper

EVERYTHING = '''\
@micropython.viper
def mix(data: object, a: int, b: int) -> int:
    """Each kind of statement and of operator."""
    small, middle = ptr8(data), ptr16(data)
    total = other = 0
    for at in range(a & 3, 12, 2):
        if at == b or not a < at <= 9:
            continue
        elif at != 4 and (b or 5) > 2:
            total += small[at] * a - middle[at >> 1] // (b | 1)
        else:
            pass
        small[at] = small[at + 1] = (total ^ ~other) & 255
        total, other = other - -a % 7, total + (b << 2 >> 1)
    for at in range(5, -1, -2):
        at += 20
        total += at
    for at in range(3):
        ptr32(small)[3] = ptr32(table)[at] & 0xFFFFFF ^ ptr8(tables[at & 1])[at]
    while True:
        if b >= 0:
            break
        b += 3
        other += int(b < -4)
    return total if a > b else other + at

@micropython.viper
def outer(data: object, a: int, b: int) -> int:
    if b == 3:
        return 0
    mix(data, a, 16)
    return mix(data, b, a) + 1
'''


def test_a_translated_loop_equals_its_python(node):
    dice = random.Random(1)
    table = dice.randbytes(12)
    cases = [
        (list(dice.randbytes(16)), dice.randint(-9, 9), dice.randint(-9, 9)) for _ in range(200)
    ]
    python = {**vars(micropython), "micropython": micropython, "table": table}
    python["tables"] = [table[4:], table]
    exec(EVERYTHING, python)
    expected = []
    for content, a, b in cases:
        data = bytearray(content)
        expected.append([python["outer"](data, a, b), list(data)])
    plain, script = viper.translate({"m": EVERYTHING})
    assert "m_outer(a, b, _address(data), _address(table), _addresses(tables))" in plain["m"]
    script += f"""
        const bytes = new Uint8Array(64), {{ buffer }} = bytes;
        const halfwords = new Uint16Array(buffer), words = new Int32Array(buffer);
        const {{ m_outer }} = viperLoops(() => ({{ bytes, halfwords, words }}));
        bytes.set({list(table)}, 40);
        words.set([44, 40], 14);
        console.log(JSON.stringify({json.dumps(cases)}.map(([content, a, b]) => {{
          bytes.set(content, 8);
          return [m_outer(a, b, 8, 40, 56), [...bytes.subarray(8, 24)]];
        }})));"""
    command = [npm.node(), "--input-type=module"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == expected


def test_a_caller_hands_over_the_buffers_that_another_modules_loop_uses():
    caller = """from m import mix
@micropython.viper
def twice(data: object) -> int:
    total = 0
    for at in range(2):
        total += mix(data, at, 1)
    return total
"""
    plain, _ = viper.translate({"m": EVERYTHING, "n": caller})
    theirs = "_address(_modules['m'].table), _addresses(_modules['m'].tables)"
    assert f"n_twice(_address(data), {theirs})" in plain["n"]


def test_the_lines_that_stay_keep_their_numbers():
    source = f"{EVERYTHING}last = 1\n"
    before, after = source.splitlines(), viper.translate({"m": source})[0]["m"].splitlines()
    for line in ("def outer(data: object, a: int, b: int) -> int:", "last = 1"):
        assert after.index(line) == before.index(line)


@pytest.mark.parametrize(
    "line",
    [
        "n = int(len(data))",
        "helper(n)",
        "loop(data, n)",
        "n = data",
        "n = LIMIT",
        "ptr32(n)[0] = 1",
        "n = ptr8(data)",
    ],
)
def test_a_loop_that_needs_python_stays_python(line):
    function = f"def loop(data: object, n: int):\n    while n:\n        {line}\n"
    plain, script = viper.translate({"m": f"@micropython.viper\n{function}"})
    assert plain["m"] == f"\n{function}" and "m_loop" not in script


def test_the_firmwares_loops_are_translated():
    """One that stays Python can spoil the frame rate. Time it with `pocketgames web --bench`."""
    _, script = flash.rom_and_loops(boards.load(), None)
    left = {
        node.name
        for module, source in program().modules.items()
        for node in ast.parse(source).body
        if "@micropython.viper" in source
        and re.search(r"(?s)^@micropython.viper.*\n +(for|while) ", ast.unparse(node))
        and f"function {module.replace('.', '_')}_{node.name}(" not in script
    }
    assert left == {"_fill_in"}  # which copies one line of text
    assert "function firmware_drivers_thumb_blit(" in script
