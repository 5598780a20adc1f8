"""What the display controllers have in common, and where they differ. From their data sheets."""

from typing import NamedTuple

RAM_COLUMNS = 240
RAM_ROWS = 320

SWRESET = 0x01
SLPIN = 0x10
SLPOUT = 0x11
INVOFF = 0x20
INVON = 0x21
DISPOFF = 0x28
DISPON = 0x29
CASET = 0x2A
RASET = 0x2B
RAMWR = 0x2C
TEON = 0x35
MADCTL = 0x36
COLMOD = 0x3A
RAMWRC = 0x3C

# Bits of MADCTL.
MIRROR_ROWS = 0x80
MIRROR_COLUMNS = 0x40
SWAP_AXES = 0x20
REFRESH_UPWARDS = 0x10
BGR = 0x08


class Controller(NamedTuple):
    name: str
    colour_bits: tuple[int, ...]  # those that the driver can send it, the quickest first
    baudrate: int  # unless the board file says otherwise
    commands: frozenset[int]


ST7789 = Controller("ST7789", (12, 16), 62_500_000, frozenset(range(256)))
ILI9341 = Controller(
    "ILI9341",
    (16,),
    31_250_000,
    frozenset(
        bytes.fromhex(
            "00 01 04 09 0A 0B 0C 0D 0E 0F 10 11 12 13 20 21 26 28 29 2A 2B 2C 2D 2E 30 33 34 35"
            "36 37 38 39 3A 3C 3E 44 45 51 52 53 54 55 56 5E 5F B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 BA"
            "BB BC BE BF C0 C1 C5 C7 CB CF D0 D1 D2 D3 DA DB DC E0 E1 E2 E3 E8 E9 EA ED F2 F6 F7"
            "EF"  # in no data sheet, but in most drivers
        )
    ),
)
CONTROLLERS = {"st7789": ST7789, "ili9341": ILI9341}
