"""A translated loop must do what its Python does. The games' own are compared in test_playing."""

import json
import random
import subprocess

import pytest

from host_tools import boards, npm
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
        ptr32(small)[3] = ptr32(table)[at] & 0xFFFFFF
    while True:
        if b >= 0:
            break
        b += 3
        other += int(b < -4)
    return total if a > b else other + at
'''


def test_a_translated_loop_equals_its_python(node):
    dice = random.Random(1)
    table = dice.randbytes(12)
    cases = [
        (list(dice.randbytes(16)), dice.randint(-9, 9), dice.randint(-9, 9)) for _ in range(200)
    ]
    python = {**vars(micropython), "micropython": micropython, "table": table}
    exec(EVERYTHING, python)
    expected = []
    for content, a, b in cases:
        data = bytearray(content)
        expected.append([python["mix"](data, a, b), list(data)])
    script = (
        viper.javascript_module(viper.translate("m", EVERYTHING).functions)
        + f"""
        const bytes = new Uint8Array(64), {{ buffer }} = bytes;
        const halfwords = new Uint16Array(buffer), words = new Int32Array(buffer);
        const views = {{ bytes, halfwords, words }};
        bytes.set({list(table)}, 40);
        console.log(JSON.stringify({json.dumps(cases)}.map(([content, a, b]) => {{
          bytes.set(content, 8);
          return [viperLoops(() => views).m_mix(a, b, 8, 40), [...bytes.subarray(8, 24)]];
        }})));"""
    )
    command = [npm.node(), "--input-type=module"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == expected


def test_the_lines_after_a_loop_keep_their_numbers():
    source = f"first = 1\n{EVERYTHING}last = 1\n"
    lines = viper.translate("m", source).source.splitlines()
    assert lines.index("last = 1") == source.splitlines().index("last = 1")
    assert (
        lines[2] == "def mix(data, a, b): return m_mix(a, b, _addressof(data), _addressof(table))"
    )


@pytest.mark.parametrize(
    "line",
    [
        "n = int(len(data))",
        "helper(n)",
        "n = data",
        "n = LIMIT",
        "ptr32(n)[0] = 1",
        "n = ptr8(data)",
    ],
)
def test_a_loop_that_needs_python_stays_python(line):
    function = f"def loop(data: object, n: int):\n    while n:\n        {line}\n"
    translation = viper.translate("m", f"@micropython.viper\n{function}")
    assert (translation.source, translation.functions) == (f"\n{function}", {})


def test_the_loops_that_decide_the_frame_rate_are_translated():
    _, loops = flash.files_and_loops(boards.load(), None)
    assert "firmware_thumb_blit:" in loops and "firmware_graphics_text__line:" in loops
