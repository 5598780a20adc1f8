"""A USB host with the chip's serial port open."""

from typing import Any

from rp2040py.peripherals.usb import INTR_DEV_SOF, SOF_RD, RPUSBController
from rp2040py.usb.cdc import USBCDC

_BASE = 0x50110000
_FRAME_NS = 1_000_000


class _Controller(RPUSBController):
    """Adds the host's start-of-frame packets, by which MicroPython times its first output."""

    def __init__(self, mcu: Any) -> None:
        super().__init__(mcu, "USB")
        self._frame = mcu.clock.create_alarm(self._start_frame)
        self._frame.schedule(_FRAME_NS)
        mcu.usb_ctrl = mcu.peripherals[_BASE >> 12] = self

    def _start_frame(self) -> None:
        self._frame.schedule(_FRAME_NS)
        self._sof_frame_number += 1
        if self._int_enable & INTR_DEV_SOF:
            self._int_raw |= INTR_DEV_SOF
            self.check_interrupts()

    def read_uint32(self, offset: int) -> int:
        if offset == SOF_RD:
            self._int_raw &= ~INTR_DEV_SOF
            self.check_interrupts()
        return super().read_uint32(offset)


class UsbHost(USBCDC):
    """Answers a read only once it has data. rp2040py's host interrupts the chip every 10 µs."""

    def __init__(self, mcu: Any, received: bytearray) -> None:
        super().__init__(_Controller(mcu))
        self.connected = False
        self._unsent = bytearray()
        self._wanted = 0
        self._stock_read = self.usb.on_endpoint_read
        self.usb.on_endpoint_read = self._read
        self.on_serial_data = received.extend
        self.on_device_connected = self._connect

    def write(self, data: bytes) -> None:
        self._unsent += data
        if self._wanted and self._unsent:
            packet, self._wanted = self._unsent[: self._wanted], 0
            del self._unsent[: len(packet)]
            self.usb.endpoint_read_done(self._out_endpoint, packet)

    def _connect(self) -> None:
        self.connected = True

    def _read(self, endpoint: int, size: int) -> None:
        if endpoint == self._out_endpoint:
            self._wanted = size
            self.write(b"")
        elif self._stock_read:
            self._stock_read(endpoint, size)
