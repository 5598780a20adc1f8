"""Stand-ins for the chip's modules. Each handheld loads its own copies under the chip's names.

All but `framebuf` and `micropython` keep to MicroPython's subset, so that MicroPython for the
desktop runs the firmware on them too. It brings its own of those two.
"""
