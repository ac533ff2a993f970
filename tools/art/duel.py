"""Makes the duel's pictures and sounds: python3 tools/art/duel.py"""

import math

from picture import (EXAMPLES, Picture, box, circle, clamp, flat, gradient, line, polygon, ring,
                     within)
from synth import melody, noise, sine, together, tone, triangle, write_wav

ASSETS = EXAMPLES / "duel" / "assets"
INK = 0x0D0A22


def jewel(picture: Picture, x: float, y: float, radius: float, color: int) -> None:
    shape = circle(x, y, radius)
    picture.glow(shape, flat(color, 0.8), radius * 1.8)
    picture.fill(shape, gradient((x, y - radius), 0xFFFFFF, (x, y + radius), color))


def hero() -> Picture:
    picture = Picture(150, 190, 2)
    cape = polygon([(-4, -22), (-30, 0), (-66, 52), (-46, 48), (-44, 66), (-10, 50)])
    picture.fill(cape, gradient((0, -20), 0xF0506E, (-40, 66), 0x7A1F4E), INK)
    robe = polygon([(-14, -18), (14, -18), (22, 24), (30, 74), (12, 68), (-2, 84), (-16, 70),
                    (-36, 78), (-24, 24)])
    picture.fill(robe, gradient((20, -18), 0x6FB4FF, (-20, 80), 0x24359A), INK)
    picture.fill(within(line((-30, 26), (30, 22), 3.5), robe), flat(0xFFD479))
    picture.fill(line((42, 66), (50, -46), 2.4), flat(0xB9834A), INK)
    picture.fill(ring(circle(51, -58, 12), 3), flat(0xB9834A), INK)
    jewel(picture, 51, -58, 7, 0x58D8FF)
    sleeve = polygon([(0, -12), (16, -12), (40, -2), (36, 22), (6, 6)])
    picture.fill(sleeve, gradient((20, -12), 0x8CC6FF, (20, 22), 0x3A5CC8), INK)
    picture.fill(circle(45, 5, 5.5), flat(0xF6C9A0), INK)
    picture.fill(circle(-6, -28, 15), flat(0xE9ECFF), INK)
    picture.fill(circle(4, -31, 14), gradient((0, -44), 0xC98F70, (0, -26), 0xF6C9A0), INK)
    for x in (5, 13):
        picture.fill(line((x, -33), (x, -30), 1.5), flat(INK))
    hat = polygon([(18, -44), (6, -70), (-8, -88), (-34, -80), (-14, -72), (-18, -42)])
    picture.fill(hat, gradient((14, -80), 0x6FB4FF, (-14, -42), 0x2C44B0), INK)
    picture.fill(within(line((-20, -49), (20, -51), 3), hat), flat(0xFFD479))
    picture.fill(line((-30, -39), (30, -44), 3.5), gradient((0, -46), 0x6FB4FF, (0, -38), 0x2C44B0),
                 INK)
    return picture


def boss() -> Picture:
    picture = Picture(150, 190, 2)
    cloak = polygon([(-26, -26), (30, -26), (48, 14), (66, 70), (46, 58), (40, 86), (22, 66),
                     (8, 90), (-6, 66), (-24, 82), (-32, 20)])
    picture.fill(cloak, gradient((-20, -26), 0x9A48D8, (30, 86), 0x2A1258), INK)
    lining = polygon([(-10, -16), (8, -16), (14, 70), (-12, 70)])
    picture.fill(within(lining, cloak), gradient((0, -16), 0x150A30, (0, 70), 0x35186A))
    jewel(picture, -1, 4, 5, 0xFF3D6E)
    sleeve = polygon([(-18, -18), (-46, 0), (-44, 34), (-34, 18), (-14, 8)])
    picture.fill(sleeve, gradient((-30, -18), 0xB468F0, (-30, 34), 0x4A2090), INK)
    for tip in ((-62, -6), (-62, 2), (-54, -10)):
        picture.fill(line((-47, 5), tip, 1.6), flat(0xE6E0F0), INK)
    jewel(picture, -56, -26, 6.5, 0xD08BFF)
    for side in (-1, 1):
        plate = polygon([(side * 8, -26), (side * 26, -32), (side * 44, -44), (side * 38, -14),
                         (side * 14, -10)])
        picture.fill(plate, gradient((0, -44), 0x9B97C8, (0, -10), 0x36305E), INK)
    picture.fill(circle(0, -44, 22), gradient((-16, -60), 0x7A38B8, (16, -24), 0x2A1258), INK)
    picture.fill(box(-4, -30, 16, 12, 3), flat(0xB9B2D0), INK)
    picture.fill(circle(-4, -44, 14), gradient((0, -56), 0xFFFFFF, (0, -30), 0xB9B2D0))
    for x in (-9, -4, 1):
        picture.fill(line((x, -30), (x, -25), 0.6), flat(INK))
    for x in (-10, 2):
        picture.fill(circle(x, -43, 4.6), flat(INK))
        jewel(picture, x - 0.5, -43, 1.9, 0xFF3D6E)
    crown = polygon([(-20, -55), (-26, -80), (-13, -68), (-3, -90), (7, -68), (21, -80), (16, -55)])
    picture.fill(crown, gradient((0, -88), 0xFFF0B0, (0, -55), 0xD08A28), INK)
    return picture


def brazier() -> Picture:
    picture = Picture(76, 116, 2)
    stone = gradient((-18, 0), 0x6A5C9E, (18, 0), 0x221C48)
    picture.fill(box(0, 8, 20, 90, 2), stone, INK)
    picture.fill(box(0, 49, 46, 14, 3), stone, INK)
    bowl = within(circle(0, -62, 35), box(0, -38, 76, 32))
    picture.fill(bowl, gradient((0, -54), 0xF0A050, (0, -28), 0x5A2C30), INK)
    return picture


def moon() -> Picture:
    picture = Picture(164, 164)
    disc = circle(0, 0, 80)
    picture.fill(disc, gradient((-40, -60), 0xFFFBEA, (50, 70), 0xC4B6EE))
    for x, y, radius in ((-28, -22, 18), (24, 30, 24), (30, -36, 9), (-36, 34, 10), (64, 0, 7)):
        picture.fill(within(circle(x, y, radius), disc), flat(0x8F80C8, 0.22))
    return picture


def glow() -> Picture:
    picture = Picture(64, 64)
    picture.glow(circle(0, 0, 1), flat(0xFFFFFF), 30)
    return picture


def iris() -> Picture:
    """A transition's mask: a star that opens from the middle."""

    def lightness(x: float, y: float) -> float:
        return clamp(math.hypot(x, y) * (1 + 0.12 * math.cos(8 * math.atan2(y, x))) / 206)

    picture = Picture(320, 180)
    picture.cover(lambda x, y: 1, flat(0))
    picture.cover(lightness, flat(0xFFFFFF))
    return picture


def main() -> None:
    for paint in (hero, boss, brazier, moon, glow, iris):
        paint().save(ASSETS / f"{paint.__name__}.png")
    sounds = {
        "cast": together([(0, tone(sine, 260, 900, 0.22, 0.25)), (0, noise(0.4, 0.25, 0.12))]),
        "hit": together([(0, tone(triangle, 220, 50, 0.25, 0.5)), (0, noise(0.2, 0.2, 0.3))]),
        "level": melody(triangle, [69, 73, 76, 81, 85], 0.08),
    }
    for name, sound in sounds.items():
        write_wav(ASSETS / f"{name}.wav", sound)


if __name__ == "__main__":
    main()
