"""mpremote's serial transport, with waits that always end."""

import re
import time
from contextlib import suppress

from mpremote import transport_serial

WINDOWS_DEVICE = re.compile(r"\A\\\\\.\\(?=COM\d+\Z)", re.IGNORECASE)


class _OutOfTime(Exception):
    pass


class SerialTransport(transport_serial.SerialTransport):
    def __init__(self, port: str, timeout: float) -> None:
        # On Windows, mpremote also uses the name as a regular expression, which \\.\COM10 is not.
        try:
            super().__init__(WINDOWS_DEVICE.sub("", port), timeout=timeout)
        except re.error as error:
            raise ValueError(f"{port} is no port's name") from error

    def read_until(
        self,
        min_num_bytes: int,
        ending: bytes,
        timeout: float = 10,
        data_consumer: None = None,
        timeout_overall: float | None = None,
    ) -> bytes:
        """mpremote looks at the clock only in silence, so it never leaves a board that talks on."""
        deadline = time.monotonic() + (timeout_overall or timeout)
        received = bytearray()

        def receive(byte: bytes) -> None:
            received.extend(byte)
            if time.monotonic() > deadline:
                raise _OutOfTime

        with suppress(_OutOfTime):
            while not received.endswith(ending) and (left := deadline - time.monotonic()) > 0:
                super().read_until(1, ending[-1:], left, receive, left)
        return bytes(received)
