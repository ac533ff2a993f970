"""Paints pixel art into PNG files, for the examples. Standard library only."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from picture import write_png

# A colour is 0xRRGGBB, with how transparent it is in a fourth byte above those.
CLEAR = 0xFF000000
INK = 0x2B2133


def faint(color: int, alpha: float) -> int:
    return round(255 * (1 - alpha)) << 24 | color


def blend(a: int, b: int, t: float) -> int:
    return sum(round((a >> shift & 255) * (1 - t) + (b >> shift & 255) * t) << shift
               for shift in (0, 8, 16, 24))


def speckle(x: int, y: int, seed: int = 0) -> float:
    """From 0 to 1, and always the same for one place."""
    value = (x * 374761393 + y * 668265263 + seed * 2246822519 + 1) % 2**32
    value = (value ^ value >> 13) * 1274126177 % 2**32
    return (value ^ value >> 16) / 2**32


def shade(ramp: Sequence[int], t: float, x: int, y: int, dither: float = 0.3) -> int:
    """The colour that lies `t` of the way along a ramp, chequered where two meet."""
    index = int(t * len(ramp) + dither * ((x + y) % 2 - 0.5))
    return ramp[min(max(index, 0), len(ramp) - 1)]


class Pixels:
    def __init__(self, width: int, height: int, color: int = CLEAR) -> None:
        self.width, self.height = width, height
        self.rows = [[color] * width for _ in range(height)]

    def places(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def get(self, x: int, y: int) -> int:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def dot(self, x: int, y: int, color: int) -> None:
        if color == CLEAR or not (0 <= x < self.width and 0 <= y < self.height):
            return
        below = self.rows[y][x]
        if color >> 24 and not below >> 24:
            color = blend(color & 0xFFFFFF, below, (color >> 24) / 255)
        self.rows[y][x] = color

    def paint(self, color_at: Callable[[int, int], int]) -> "Pixels":
        for x, y in self.places():
            self.dot(x, y, color_at(x, y))
        return self

    def rect(self, left: int, top: int, width: int, height: int, color: int) -> "Pixels":
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.dot(x, y, color)
        return self

    def slab(self, left: int, top: int, width: int, height: int, ramp: Sequence[int]) -> "Pixels":
        """A rectangle with a lit top edge and a dark bottom one. Ramps run from dark to light."""
        self.rect(left, top, width, height, ramp[-2]).rect(left, top, width, 1, ramp[-1])
        return self.rect(left, top + height - 1, width, 1, ramp[-3])

    def ball(self, cx: float, cy: float, rx: float, ry: float, ramp: Sequence[int],
             rough: float = 0) -> "Pixels":
        """An ellipse, lit from the top left."""
        for y in range(int(cy - ry) - 1, int(cy + ry) + 2):
            for x in range(int(cx - rx) - 1, int(cx + rx) + 2):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                jitter = rough * (speckle(x // 2, y // 2) - 0.5)
                if u * u + v * v <= 1 + jitter:
                    self.dot(x, y, shade(ramp, 0.52 - 0.2 * u - 0.42 * v + jitter, x, y, 0))
        return self

    def stamp(self, other: "Pixels", left: int = 0, top: int = 0) -> "Pixels":
        for x, y in other.places():
            self.dot(left + x, top + y, other.rows[y][x])
        return self

    def sketch(self, text: str, colors: Mapping[str, int], left: int = 0,
               top: int = 0) -> "Pixels":
        """Each word is a row, and each letter a pixel. A dot is left as it is."""
        for y, row in enumerate(text.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.dot(left + x, top + y, colors[letter])
        return self

    def outlined(self, color: int = INK) -> "Pixels":
        def edge(x: int, y: int) -> int:
            near = (self.get(x + 1, y), self.get(x - 1, y), self.get(x, y + 1), self.get(x, y - 1))
            return color if any(not pixel >> 24 for pixel in near) else CLEAR

        return Pixels(self.width, self.height).paint(edge).stamp(self)

    def mirrored(self) -> "Pixels":
        return Pixels(self.width, self.height).paint(lambda x, y: self.rows[y][-1 - x])

    def save(self, path: Path) -> None:
        write_png(path, self.width, bytes(
            part for row in self.rows for color in row
            for part in (color >> 16 & 255, color >> 8 & 255, color & 255, 255 - (color >> 24))))


def sheet(cells: Sequence[Pixels], columns: int) -> Pixels:
    width, height = cells[0].width, cells[0].height
    whole = Pixels(width * columns, height * -(-len(cells) // columns))
    for i, cell in enumerate(cells):
        whole.stamp(cell, i % columns * width, i // columns * height)
    return whole
