"""One HTML file that runs the handheld's program on MicroPython's WebAssembly build."""

from host_tools.web.document import make

__all__ = ["make"]
