"""The asset packs and their reader."""

import random

import pytest

from host_tools.build.assets import PACK_BLOCKS, name_packs, packs
from host_tools.build.program import program
from host_tools.simulator import Handheld


def reader(*files):
    handheld = Handheld()
    handheld.flash.files |= {
        f"pocketgames/{name}": data for name, data in name_packs(files).items()
    }
    return handheld.runtime.load("firmware.graphics.assets")


def test_every_asset_comes_back_whole_in_any_order_and_language():
    dice = random.Random(1)
    blobs = [dice.randbytes(dice.choice((1, 32, 336, 341, 650, 2560))) for _ in range(70)]
    assets = reader(*packs(blobs, 60, 10, 3))
    language = 0
    for _ in range(3000):
        if dice.randrange(50) == 0:
            language = dice.randrange(2)
            assets.set_language(language)
        number = dice.randrange(60)
        blob = blobs[number + 10 * language * (number >= 50)]
        at = assets.where[number]
        assert assets.cache[at : at + len(blob)] == blob


def test_the_packs_on_a_board_hold_what_the_one_pack_of_sprites_build_does():
    built = program().assets
    whole, divided = reader(built.pack), reader(*built.files.values())
    assert max(map(len, built.files.values())) <= PACK_BLOCKS * 4096
    assert len(divided.where) == len(whole.where)
    for language in range(len(built.languages)):
        whole.set_language(language)
        divided.set_language(language)
        assert all(divided.read(n) == whole.read(n) for n in range(len(whole.where)))


@pytest.mark.parametrize("rounds", [300, pytest.param(20_000, marks=pytest.mark.soak)])
def test_a_damaged_pack_is_refused(rounds):
    dice = random.Random(2)
    blobs = [dice.randbytes(4 * dice.randint(1, 100)) for _ in range(12)]
    (good,) = packs(blobs, 12, 1)
    refusals = 0
    for _ in range(rounds):
        data = bytearray(good)
        place = dice.randrange(dice.choice((14, len(good))))
        data[place] ^= dice.randint(1, 255)
        try:
            reader(bytes(data[: dice.choice((len(data), place))]))
        except ValueError as error:
            assert "deploy again" in str(error)
            refusals += 1
    assert refusals == rounds
