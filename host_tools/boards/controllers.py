"""What the display controllers have in common, and where they differ. From their data sheets."""

from typing import NamedTuple

RAM_COLUMNS = 240
RAM_ROWS = 320

SWRESET, SLPIN, SLPOUT = 0x01, 0x10, 0x11
INVOFF, INVON, DISPOFF, DISPON = 0x20, 0x21, 0x28, 0x29
CASET, RASET, RAMWR, RAMWRC = 0x2A, 0x2B, 0x2C, 0x3C
TEON, MADCTL, COLMOD = 0x35, 0x36, 0x3A
DRIVER_COMMANDS = (  # which a board file may not send
    *(SWRESET, SLPIN, SLPOUT, INVOFF, INVON, DISPOFF, DISPON),
    *(CASET, RASET, RAMWR, RAMWRC, MADCTL, COLMOD),
)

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
