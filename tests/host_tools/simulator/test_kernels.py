import random
from array import array

from host_tools.simulator import Handheld, kernels
from host_tools.simulator.runtime import STANDINS


def test_the_fast_blit_equals_the_plain_twin():
    twin = {"__builtins__": vars(Handheld().runtime.load("machine"))["__builtins__"]}
    exec((STANDINS / "thumb.py").read_text(), twin)
    dice = random.Random(1)
    for _ in range(200):
        width, rows = dice.randint(1, 20), dice.randint(1, 12)
        job = [dice.randrange(50), dice.randrange(50), width, rows, dice.choice((0, width, 30))]
        job += [40, dice.choice((0, 0x11 * dice.randrange(16)))]
        pixels, masks = dice.randbytes(500), array("H", dice.randbytes(512))
        fast = bytearray(dice.randbytes(600))
        plain = fast.copy()
        kernels.blit(fast, pixels, masks, array("I", job))
        twin["blit"](plain, pixels, masks, array("I", job))
        assert fast == plain
