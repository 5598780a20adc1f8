"""A DMA channel to claim. The twin of `pump` does its work."""


class DMA:
    channel = 0

    def pack_ctrl(self, **fields: int) -> int:
        return 0

    def config(self, **registers: int) -> None:
        pass

    def close(self) -> None:
        pass
