"""Paints smooth shapes into PNG files, for the examples' art. Standard library only."""

import math
import struct
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

Point = tuple[float, float]
# Red, green, blue and alpha, each from 0 to 1.
Color = tuple[float, float, float, float]
# The distance from a point to the shape's edge: negative inside.
Shape = Callable[[float, float], float]
Paint = Callable[[float, float], Color]


def clamp(x: float) -> float:
    return min(1.0, max(0.0, x))


def rgb(code: int, alpha: float = 1) -> Color:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, alpha


def mix(a: Color, b: Color, t: float) -> Color:
    red, green, blue, alpha = (p + (q - p) * clamp(t) for p, q in zip(a, b))
    return red, green, blue, alpha


def flat(code: int, alpha: float = 1) -> Paint:
    color = rgb(code, alpha)
    return lambda x, y: color


def gradient(start: Point, first: int, end: Point, last: int) -> Paint:
    dx, dy = end[0] - start[0], end[1] - start[1]
    a, b, length = rgb(first), rgb(last), dx * dx + dy * dy
    return lambda x, y: mix(a, b, ((x - start[0]) * dx + (y - start[1]) * dy) / length)


def circle(cx: float, cy: float, radius: float) -> Shape:
    return lambda x, y: math.hypot(x - cx, y - cy) - radius


def line(start: Point, end: Point, radius: float) -> Shape:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = dx * dx + dy * dy

    def distance(x: float, y: float) -> float:
        t = clamp(((x - start[0]) * dx + (y - start[1]) * dy) / length)
        return math.hypot(x - start[0] - t * dx, y - start[1] - t * dy) - radius

    return distance


def box(cx: float, cy: float, width: float, height: float, radius: float = 0) -> Shape:
    def distance(x: float, y: float) -> float:
        dx, dy = abs(x - cx) - width / 2 + radius, abs(y - cy) - height / 2 + radius
        return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius

    return distance


def polygon(points: Sequence[Point]) -> Shape:
    sides = list(zip(points, [*points[1:], points[0]]))
    edges = [line(a, b, 0) for a, b in sides]

    def distance(x: float, y: float) -> float:
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in sides
        )
        return min(edge(x, y) for edge in edges) * (-1 if crossings % 2 else 1)

    return distance


def mirrored(shape: Shape) -> Shape:
    """The part of the shape below y = 0, and its reflection above."""
    return lambda x, y: shape(x, abs(y))


def ring(shape: Shape, thickness: float) -> Shape:
    return lambda x, y: abs(shape(x, y)) - thickness / 2


def within(shape: Shape, bounds: Shape) -> Shape:
    return lambda x, y: max(shape(x, y), bounds(x, y))


def union(*shapes: Shape) -> Shape:
    return lambda x, y: min(shape(x, y) for shape in shapes)


def without(shape: Shape, hole: Shape) -> Shape:
    return lambda x, y: max(shape(x, y), -hole(x, y))


def rounded(shape: Shape, radius: float) -> Shape:
    return lambda x, y: shape(x, y) - radius


class Picture:
    """Coordinates run from the centre, with y down. There are `scale` pixels to a unit."""

    def __init__(self, width: int, height: int, scale: int = 1) -> None:
        self.width, self.height, self.scale = width * scale, height * scale, scale
        self.points = [
            ((column + 0.5) / scale - width / 2, (row + 0.5) / scale - height / 2)
            for row in range(self.height)
            for column in range(self.width)
        ]
        self.pixels: list[Color] = [(0, 0, 0, 0)] * len(self.points)

    def cover(self, coverage: Callable[[float, float], float], paint: Paint) -> None:
        for i, (x, y) in enumerate(self.points):
            amount = coverage(x, y)
            if amount <= 0:
                continue
            red, green, blue, alpha = paint(x, y)
            alpha *= amount
            below = self.pixels[i]
            total = alpha + below[3] * (1 - alpha)
            if total > 0:
                self.pixels[i] = (*mix(below, (red, green, blue, 1), alpha / total)[:3], total)

    def fill(self, shape: Shape, paint: Paint, outline: int | None = None) -> None:
        if outline is not None:
            self.fill(lambda x, y: shape(x, y) - 1.5, flat(outline))
        self.cover(lambda x, y: clamp(0.5 - shape(x, y) * self.scale), paint)

    def glow(self, shape: Shape, paint: Paint, reach: float) -> None:
        self.cover(lambda x, y: clamp(1 - shape(x, y) / reach) ** 2, paint)

    def save(self, path: Path) -> None:
        data = bytes(round(clamp(part) * 255) for pixel in self.pixels for part in pixel)
        write_png(path, self.width, data)


def write_png(path: Path, width: int, rgba: bytes) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(
            ">I", zlib.crc32(kind + body)
        )

    stride = width * 4
    rows = [rgba[start:start + stride] for start in range(0, len(rgba), stride)]
    # Filter 1 stores each byte less its left neighbour's, which suits gradients.
    filtered = b"".join(
        b"\1" + bytes((byte - left) % 256 for byte, left in zip(row, bytes(4) + row))
        for row in rows
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(filtered, 9))
        + chunk(b"IEND", b"")
    )
