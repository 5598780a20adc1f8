"""A USB host with the chip's serial port open."""

from typing import Any

from rp2040py.usb.cdc import USBCDC


class UsbHost(USBCDC):
    """Answers a read only once it has data. rp2040py's host interrupts the chip every 10 µs."""

    def __init__(self, mcu: Any, received: bytearray) -> None:
        super().__init__(mcu.usb_ctrl)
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
