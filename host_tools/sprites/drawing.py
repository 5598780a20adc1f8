"""Finds the drawing in a photo, and brings it to a sprite's size and colours.

Here a picture is an array of palette indices, with CLEAR where there is nothing.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from host_tools.sprites import filters
from host_tools.sprites.art import CLEAR, INK, SLATE, WHITE, Indices
from host_tools.sprites.colours import Colour, nearest
from host_tools.sprites.filters import Mask, blurred, least, median, most, wide_parts
from host_tools.sprites.picture import Pixels

Levels = NDArray[np.float64]

SIDE = 400  # a photo is scaled down to this, and the sizes below are in its pixels
WIDEST_STROKE = 21  # a grey patch that is wider is taken for a shadow
WIDEST_GAP = 9  # in an outline that still counts as closed
FAINTEST = 0.13  # the share of the paper's light that a mark must take
BLACK = 0.28  # no shadow leaves less of that light


def cut_out(photo: Pixels, palette: list[Colour]) -> Indices | None:
    """What is drawn on the paper, in flat colours. None if no paper shows round it."""
    light = blurred(photo[..., :3] + 4.0, 0.6)
    dark, colourful = _marks(light)
    broad = median(np.maximum(dark, colourful), 5) > FAINTEST
    sheet = _sheet(~broad)
    if sheet.mean() < 0.1:
        return None
    # A thin mark must be stronger than those near the sheet's edge, which are its printed lines.
    rim = sheet & ~least(sheet, SIDE // 6, "constant")
    is_dark = dark > np.clip(1.2 * np.quantile(dark[rim], 0.97), FAINTEST, 0.3)
    is_bold = colourful > np.clip(1.2 * np.quantile(colourful[rim], 0.995), FAINTEST, 0.45)
    shape = _main_shape(sheet & (is_dark | is_bold | broad))
    if shape.sum() > 0.97 * sheet.sum():
        return None
    # A line darkens what lies round it, and adds no colour of its own.
    is_grey = colourful < np.maximum(median(colourful, 9), dark / 2)
    lines = shape & is_dark & is_grey & (dark > np.minimum(colourful, 0.4)) | shape & (dark > 0.65)
    paint = shape & ~lines & (colourful > FAINTEST) & (broad | is_bold)
    taken = (1 - light / _mean_nearby(light, sheet & ~shape & ~broad, SIDE / 16)).clip(0, 1)
    # Crayon is pale and lets the paper through. Its thickest strokes have the colour that is meant.
    thickness = (paint & ~most(lines, 3)) * np.ptp(taken, axis=2) ** 4
    crayon = _mean_nearby(taken, thickness, 3)
    colours = nearest(255 * (1 - 1.2 * crayon).clip(0, 1), palette, greys=False)
    colours[_left_white(shape & ~lines, paint)] = WHITE
    colours[lines] = INK
    shaded = wide_parts(filters.shrunk(filters.grown(lines, 2), 2), 18)
    colours[shaded] = SLATE  # black would not show
    return colours * shape * (shape.mean() > 0.002)  # a crumb is no drawing


def _marks(light: Levels) -> tuple[Levels, Levels]:
    """How much darker and how much more colourful than the paper each pixel is, in any light."""
    dimmest = light.min(axis=2)
    low, high = np.quantile(dimmest, (0.88, 0.97))
    balanced = light / np.median(light[(dimmest >= low) & (dimmest <= high)], axis=0)
    brightest = balanced.max(axis=2)
    dark = 1 - brightest / least(most(brightest, WIDEST_STROKE), WIDEST_STROKE)
    colourful = 1 - balanced.min(axis=2) / brightest
    is_black = (brightest < BLACK) & (colourful < 0.5)
    return np.where(is_black, 1, dark), colourful * ~is_black


def _sheet(bare: Mask) -> Mask:
    """All that lies between the large patches of bare paper. The rest is the table."""
    patches, sizes = _patches(wide_parts(bare, 2))
    return least(_hull((sizes > sizes.max() / 5)[patches]), 7)


def _hull(mask: Mask) -> Mask:
    """What a rubber band round it would enclose."""
    hull = Image.new("1", mask.shape[::-1])
    points = np.argwhere(mask & ~filters.shrunk(mask, 1))[:, ::-1]
    if len(points) > 2:
        angles = np.radians(np.arange(360) + 0.5)
        corners = points[(points @ [np.cos(angles), np.sin(angles)]).argmax(axis=0)]  # outermost
        ImageDraw.Draw(hull).polygon(corners.ravel().tolist(), 1)
    return np.array(hull)


def _patches(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """A number for each connected patch, and each number's area."""
    patches = filters.numbered(mask)
    return patches, np.bincount(patches[mask], minlength=patches.max() + 1)


def _main_shape(inked: Mask) -> Mask:
    """The largest figure with all that it encloses and what lies close by, but no signature."""
    patches, sizes = _patches(inked)
    strokes = np.pad((sizes > 8)[patches], WIDEST_GAP)
    joined = filters.filled(most(strokes, WIDEST_GAP))
    filled = least(joined, WIDEST_GAP)[(slice(WIDEST_GAP, -WIDEST_GAP),) * 2]
    patches, sizes = _patches(filled)
    largest = filled & (patches == sizes.argmax())
    near = patches[most(largest, 2 * WIDEST_GAP)]
    shape = filled & np.isin(patches, near)
    hull = _hull(shape)
    is_open = (filled & hull & ~shape).sum() > 80  # its outline leaves the eyes unenclosed
    return hull if is_open else shape


def _mean_nearby(values: Levels, weights: NDArray, reach: float) -> Levels:
    """The weighted mean round each pixel, or of the whole picture where nothing near has weight."""
    weights = weights[..., None] + 1e-12
    overall = (values * weights).sum(axis=(0, 1)) / weights.sum()
    return (blurred(values * weights, reach) + 1e-6 * overall) / (blurred(weights, reach) + 1e-6)


def _left_white(inside: Mask, paint: Mask) -> Mask:
    """The fields between the lines that are not coloured in, and wide gaps in those that are."""
    fields, sizes = _patches(inside)
    is_coloured = np.bincount(fields[paint], minlength=len(sizes)) > sizes / 2
    return ~paint & ~is_coloured[fields] | wide_parts(~paint, 3)


def cropped(picture: Indices) -> Indices:
    ys, xs = np.nonzero(picture != CLEAR)
    return picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]


def resized(picture: Indices, width: int, height: int) -> Indices:
    """Each new pixel takes the commonest colour under it. Rare ones, such as lines, count more."""
    masks = (Image.fromarray(np.float32(picture == index)) for index in range(picture.max() + 1))
    shares = np.array([mask.resize((width, height), Image.Resampling.BOX) for mask in masks])
    is_clear = shares[CLEAR] > 0.7
    shares[CLEAR] = 0
    shares /= shares.mean(axis=(1, 2), keepdims=True).clip(0.05) ** 0.4
    return shares.argmax(axis=0).astype(np.uint8) * ~is_clear


def fitted(picture: Indices, width: int, height: int) -> Indices:
    """As large as it fits in a frame, in the middle."""
    picture = cropped(picture)
    scale = min(width / picture.shape[1], height / picture.shape[0])
    down, across = (max(1, round(side * scale)) for side in picture.shape)
    left, top = (width - across) // 2, (height - down) // 2
    margins = ((top, height - down - top), (left, width - across - left))
    return np.pad(resized(picture, across, down), margins)
