"""The two inner loops that decide the frame rate, in Thumb assembly.

Neither checks a bound: their callers clip first. Each has a plain Python twin in
host_tools/simulator/standins/thumb.py, which is the easier one to read.
"""

import micropython

# `blit` reads its job from an array of words. These are their byte offsets.
BLIT_TARGET = 0  # the first byte to write in the band
BLIT_SOURCE = 4  # the first byte to read
BLIT_BYTES = 8  # in a row, 1 or more
BLIT_ROWS = 12  # 1 or more
BLIT_SOURCE_STRIDE = 16
BLIT_TARGET_STRIDE = 20
BLIT_FLIP = 24  # XORed into tintable pixels
BLIT_WORDS = 7

# The same for `pump`.
PUMP_STRIDE = 0
PUMP_BYTES = 4
PUMP_ROWS = 8
PUMP_DMA = 12  # the address of the channel's registers
PUMP_SPI = 16  # the address of the bus's registers
PUMP_EXTRA_BITS = 20  # how much longer than a byte a pixel is
PUMP_DMA_BUSY = 24  # that bit of the channel's CTRL, which the two chips have in different places
PUMP_WORDS = 7

SIZE = 240  # of the picture, in pixels
SECOND_LINE_SHIFT = 9  # the second line buffer starts at byte 512
LINES_SIZE = (1 << SECOND_LINE_SHIFT) + 2 * SIZE

# Registers, the same on the RP2040 and the RP2350.
DMA_READ_ADDR = 0x00
DMA_CTRL = 0x0C
DMA_TRANS_COUNT_TRIG = 0x1C
SPI_CR0 = 0x00
SPI_DR = 0x08
SPI_SR = 0x0C
SPI_BUSY_BIT = 4

# Sending and zooming never overlap, so both work in this one buffer.
scratch = bytearray(LINES_SIZE)


@micropython.asm_thumb
def blit(r0, r1, r2, r3):
    """blit(band, pixels, masks, job): copy rows of pixel pairs, keeping what is under colour 0.

    `masks[pair]` has the pair's clear pixels in its low byte and its tintable ones in its high.
    """
    ldr(r4, [r3, BLIT_TARGET])
    add(r0, r0, r4)
    ldr(r4, [r3, BLIT_SOURCE])
    add(r1, r1, r4)
    ldr(r5, [r3, BLIT_FLIP])

    label(row)
    push({r0, r1, r3})
    ldr(r4, [r3, BLIT_BYTES])
    add(r4, r4, r1)  # where the source row ends
    label(pair)
    ldrb(r6, [r1, 0])
    add(r7, r6, r6)
    add(r7, r7, r2)
    ldrh(r7, [r7, 0])
    ldrb(r3, [r0, 0])
    and_(r3, r7)  # what shows through
    lsr(r7, r7, 8)
    and_(r7, r5)
    eor(r6, r7)  # the tint
    orr(r6, r3)
    strb(r6, [r0, 0])
    add(r0, 1)
    add(r1, 1)
    cmp(r1, r4)
    bne(pair)
    pop({r0, r1, r3})

    ldr(r4, [r3, BLIT_TARGET_STRIDE])
    add(r0, r0, r4)
    ldr(r4, [r3, BLIT_SOURCE_STRIDE])
    add(r1, r1, r4)
    ldr(r4, [r3, BLIT_ROWS])
    sub(r4, 1)
    str(r4, [r3, BLIT_ROWS])
    bne(row)


@micropython.asm_thumb
def pump(r0, r1, r2, r3):
    """pump(band, table, lines, job): send rows of the band to the display.

    While DMA sends one line buffer, the next row is expanded into the other. The SPI's queue
    covers the moment between two transfers, so the wire never rests.
    """
    ldr(r4, [r3, PUMP_SPI])  # make one SPI word one pixel
    ldr(r5, [r4, SPI_CR0])
    push({r5})
    ldr(r6, [r3, PUMP_EXTRA_BITS])
    add(r5, r5, r6)
    str(r5, [r4, SPI_CR0])

    label(row)
    ldr(r4, [r3, PUMP_ROWS])  # its lowest bit picks the line buffer
    lsl(r4, r4, 31)
    lsr(r4, r4, 31 - SECOND_LINE_SHIFT)
    add(r4, r4, r2)
    push({r4})
    mov(r7, r0)
    ldr(r5, [r3, PUMP_BYTES])
    add(r5, r5, r0)
    label(pair)
    ldrb(r6, [r7, 0])
    lsl(r6, r6, 2)
    add(r6, r6, r1)
    ldr(r6, [r6, 0])  # both pixels in one look-up
    str(r6, [r4, 0])
    add(r4, 4)
    add(r7, 1)
    cmp(r7, r5)
    bne(pair)

    ldr(r4, [r3, PUMP_DMA])
    ldr(r6, [r3, PUMP_DMA_BUSY])
    label(last_row_going)
    ldr(r5, [r4, DMA_CTRL])
    tst(r5, r6)
    bne(last_row_going)
    pop({r5})
    str(r5, [r4, DMA_READ_ADDR])
    ldr(r5, [r3, PUMP_BYTES])
    add(r5, r5, r5)
    str(r5, [r4, DMA_TRANS_COUNT_TRIG])

    ldr(r5, [r3, PUMP_STRIDE])
    add(r0, r0, r5)
    ldr(r5, [r3, PUMP_ROWS])
    sub(r5, 1)
    str(r5, [r3, PUMP_ROWS])
    bne(row)

    label(dma_going)
    ldr(r5, [r4, DMA_CTRL])
    tst(r5, r6)
    bne(dma_going)
    ldr(r4, [r3, PUMP_SPI])  # DMA finishes before the queue has drained
    label(queue_going)
    ldr(r5, [r4, SPI_SR])
    lsr(r5, r5, SPI_BUSY_BIT + 1)  # into the carry
    bcs(queue_going)
    pop({r5})
    str(r5, [r4, SPI_CR0])
