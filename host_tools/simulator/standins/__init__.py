"""Stand-ins for the chip's modules. Each handheld loads its own copies under the chip's names.

`machine`, `rp2`, `time` and `thumb` keep to MicroPython's subset, so that MicroPython for the
desktop runs the firmware on them too. It brings its own `framebuf` and `micropython`.
"""
