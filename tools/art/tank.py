"""Makes Tank's pictures and sounds: python3 tools/art/tank.py"""

import math
import random

from picture import (EXAMPLES, Picture, Point, box, circle, flat, gradient, line, mirrored, ring,
                     union)
from synth import Sound, melody, noise, sine, square, together, tone, triangle, write_wav

ASSETS = EXAMPLES / "tank" / "assets"
INK = 0x1C1814


def hull() -> Picture:
    """Nearly white, like the turret, so that a tint gives it its colour."""
    picture = Picture(60, 54, 3)
    picture.fill(mirrored(box(0, 18, 54, 12, 4)), flat(0x585858), INK)
    picture.fill(mirrored(union(*(box(x, 19, 2, 9) for x in range(-21, 22, 6)))), flat(0x282828))
    picture.fill(box(0, 0, 48, 30, 5), gradient((0, -15), 0xF0F0F0, (0, 15), 0xB0B0B0), INK)
    picture.fill(union(*(box(x, 0, 1.5, 16) for x in (-20, -17))), flat(0x585858))
    picture.fill(mirrored(circle(20, 10, 2.2)), flat(0xFFFFFF))
    return picture


def turret() -> Picture:
    picture = Picture(80, 32, 3)
    picture.fill(union(box(21, 0, 30, 5.5, 1), box(34, 0, 7, 8, 1.5)), flat(0xD0D0D0), INK)
    picture.fill(box(-1, 0, 26, 22, 9), gradient((0, -11), 0xFFFFFF, (0, 11), 0xC8C8C8), INK)
    picture.fill(ring(circle(-3, 0, 5), 1.5), flat(0x707070))
    return picture


def ground() -> Picture:
    picture = Picture(64, 64, 2)
    picture.fill(box(0, 0, 70, 70), flat(0x8F8261))
    source = random.Random(3)
    for _ in range(22):
        speck = circle(source.uniform(-29, 29), source.uniform(-29, 29), source.uniform(0.5, 1.8))
        picture.fill(speck, flat(source.choice([0x766A4C, 0xA69973]), 0.6))
    return picture


def brick() -> Picture:
    picture = Picture(64, 64, 2)
    picture.fill(box(0, 0, 70, 70), flat(0x4A2A1E))
    for row, y in enumerate(range(-24, 25, 16)):
        for x in range(-32 + 16 * (row % 2), 33, 32):
            picture.fill(box(x, y, 29, 13, 2), gradient((0, y - 7), 0xD9713F, (0, y + 7), 0xA8482A))
    return picture


def cracked() -> Picture:
    picture = brick()
    cracks = [[(0, 0), (-10, -9), (-12, -20), (-24, -29)], [(0, 0), (13, -5), (28, -17)],
              [(0, 0), (6, 14), (19, 20), (22, 31)], [(0, 0), (-15, 10), (-30, 12)]]
    lines = [line(a, b, 1.6) for crack in cracks for a, b in zip(crack, crack[1:])]
    picture.glow(circle(0, 0, 6), flat(0x2A1810), 26)
    picture.fill(union(*lines), flat(0x2A1810))
    return picture


def steel() -> Picture:
    picture = Picture(64, 64, 2)
    picture.fill(box(0, 0, 70, 70), flat(0x2C323C))
    picture.fill(box(0, 0, 61, 61, 3), gradient((-30, -30), 0xC4CEDC, (30, 30), 0x5C6678))
    picture.fill(box(0, 0, 48, 48, 3), gradient((-30, -30), 0x8490A4, (30, 30), 0x9CA8BA))
    picture.fill(lambda x, y: circle(17, 17, 2.5)(abs(x), abs(y)), flat(0x4A5262))
    return picture


def crate() -> Picture:
    picture = Picture(38, 38, 3)
    picture.fill(box(0, 0, 32, 32, 6), flat(0xFFFFFF), INK)
    picture.fill(union(box(0, 0, 22, 7, 1), box(0, 0, 7, 22, 1)), flat(0x2FB56A))
    return picture


def stamp(picture: Picture, part: Picture, at: Point, angle: float, color: int = 0xFFFFFF) -> None:
    """Paints `part` on the picture, turned and tinted."""
    cos, sin, tint = math.cos(angle), math.sin(angle), flat(color)(0, 0)

    def pixel(x: float, y: float) -> tuple[float, float, float, float]:
        dx, dy = x - at[0], y - at[1]
        column = math.floor((dx * cos + dy * sin) * part.scale + part.width / 2)
        row = math.floor((dy * cos - dx * sin) * part.scale + part.height / 2)
        if not (0 <= column < part.width and 0 <= row < part.height):
            return 0, 0, 0, 0
        red, green, blue, alpha = part.pixels[row * part.width + column]
        return red * tint[0], green * tint[1], blue * tint[2], alpha

    picture.cover(lambda x, y: math.hypot(x - at[0], y - at[1]) < 48, pixel)


def title() -> Picture:
    """The picture that a launcher shows."""
    picture = Picture(240, 144, 2)
    picture.fill(box(0, 0, 250, 150), flat(0x8F8261))
    stamp(picture, brick(), (-88, -56), 0)
    stamp(picture, brick(), (-24, -56), 0)
    stamp(picture, steel(), (96, 60), 0)
    picture.glow(line((-12, 14), (20, 2), 2), flat(0xFFF0B0), 9)
    for at, heading, aim, color in (((-66, 34), -0.1, -0.36, 0x7EE05A),
                                    ((76, -22), 2.2, 2.7, 0xE8464E)):
        stamp(picture, hull(), at, heading, color)
        stamp(picture, turret(), at, aim, color)
    return picture


def music() -> Sound:
    step = 0.14
    bass = [root + jump for root in (38, 38, 41, 36) for jump in (0, 0, 7, 0, 0, 0, 10, 7)]
    horn = [62, 0, 0, 65, 69, 0, 67, 65, 69, 0, 72, 69, 67, 0, 64, 60]
    snares = [((bar * 8 + beat) * step, noise(0.6, 0.08, 0.2))
              for bar in range(8) for beat in (2, 4, 6, 7)]
    kicks = [(i * 4 * step, tone(sine, 110, 40, 0.2, 0.5)) for i in range(16)]
    return together([(0, melody(square, bass, 2 * step, 0.16)),
                     (0, melody(triangle, horn, 4 * step, 0.2)), *snares, *kicks])


def main() -> None:
    for paint in (hull, turret, ground, brick, cracked, steel, crate, title):
        paint().save(ASSETS / f"{paint.__name__}.png")
    sounds = {
        "shot": together([(0, noise(0.35, 0.16, 0.3)), (0, tone(sine, 220, 60, 0.16, 0.35))]),
        "thud": noise(0.1, 0.12, 0.25),
        "clang": together([(0, tone(square, 620, 560, 0.15, 0.18)), (0, noise(0.8, 0.06, 0.2))]),
        "explosion": together([(0, noise(0.07, 0.8, 0.6)), (0, tone(sine, 90, 28, 0.6))]),
        "repair": melody(triangle, [67, 72, 76, 79], 0.06),
        "fanfare": melody(square, [62, 62, 69, 0, 66, 69, 74, 74], 0.11, 0.3),
        "music": music(),
    }
    for name, sound in sounds.items():
        write_wav(ASSETS / f"{name}.wav", sound)


if __name__ == "__main__":
    main()
