"""Makes Typin' Toddler's pictures and sounds: python3 tools/art/toddler.py"""

import math
from collections.abc import Callable

from picture import (EXAMPLES, Picture, Point, Shape, box, circle, flat, gradient, line, polygon,
                     ring, rounded, union, within, without)
from synth import Sound, melody, noise, sine, together, tone, triangle, write_wav

ASSETS = EXAMPLES / "toddler" / "assets"
INK = 0x33305E


def both_sides(shape: Shape) -> Shape:
    return lambda x, y: shape(abs(x), y)


def around(turns: float, radius: float) -> Point:
    return math.sin(turns * math.tau) * radius, -math.cos(turns * math.tau) * radius


def solid(picture: Picture, shape: Shape, color: int) -> None:
    picture.fill(shape, flat(color), INK)


def face(picture: Picture, cx: float, cy: float) -> None:
    for side in (-1, 1):
        picture.fill(circle(cx + 13 * side, cy + 4, 3.5), flat(0xFF7A8A, 0.7))
        picture.fill(circle(cx + 8 * side, cy - 3, 2.3), flat(INK))
    picture.fill(within(ring(circle(cx, cy + 2, 5.5), 1.8), box(cx, cy + 9, 20, 9)), flat(INK))


def sun(picture: Picture) -> None:
    solid(picture, union(*(line(around(i / 10, 33), around(i / 10, 40), 3) for i in range(10))),
          0xF79B2E)
    solid(picture, circle(0, 0, 26), 0xFFD23F)
    face(picture, 0, 0)


def moon(picture: Picture) -> None:
    solid(picture, without(circle(2, 0, 38), circle(24, -13, 29)), 0xFFF0A8)
    face(picture, -12, 14)


def star(picture: Picture) -> None:
    points = [around(i / 10, 20 if i % 2 else 38) for i in range(10)]
    solid(picture, rounded(polygon(points), 4), 0xFFD23F)
    face(picture, 0, 0)


def tree(picture: Picture) -> None:
    solid(picture, box(0, 26, 14, 32, 3), 0xA5693C)
    solid(picture, union(circle(0, -20, 22), both_sides(circle(17, 0, 20))), 0x3DBB6C)
    for x, y in ((-20, 2), (2, -24), (19, -2), (-2, 2)):
        picture.fill(circle(x, y, 4), flat(0xF2545B))


def key(picture: Picture) -> None:
    bow = without(circle(-22, 0, 19), circle(-25, 0, 8))
    solid(picture, union(bow, box(17, 0, 48, 10, 3), box(35, 9, 8, 18, 2), box(21, 7, 7, 14, 2)),
          0xFFC233)


def head(picture: Picture, fur: int, inner: int, ear: float) -> None:
    solid(picture, both_sides(circle(24, -22, ear)), fur)
    picture.fill(both_sides(circle(24, -22, ear * 0.6)), flat(inner))
    solid(picture, circle(0, 6, 31), fur)
    picture.fill(both_sides(circle(12, -1, 3)), flat(INK))
    picture.fill(within(ring(circle(0, 16, 6), 1.8), box(0, 24, 20, 9)), flat(INK))


def bear(picture: Picture) -> None:
    head(picture, 0xC58447, 0xF3D3A6, 12)
    picture.fill(line((-2, 16), (2, 16), 12), flat(0xF3D3A6))
    picture.fill(line((-2, 11), (2, 11), 3.5), flat(INK))
    picture.fill(within(ring(circle(0, 16, 6), 1.8), box(0, 24, 20, 9)), flat(INK))


def mouse(picture: Picture) -> None:
    head(picture, 0xB9BDD0, 0xFFB3C6, 19)
    for y in (6, 14, 22):
        picture.fill(both_sides(line((15, 12 + y / 6), (40, y), 0.7)), flat(INK))
    picture.fill(circle(0, 12, 4.5), flat(0xFF7A9A))


def cheese(picture: Picture) -> None:
    solid(picture, polygon([(-40, -2), (18, -30), (40, -8)]), 0xFFE58A)
    solid(picture, polygon([(-40, -2), (40, -8), (40, 24), (-40, 30)]), 0xFFC83D)
    for x, y, radius in ((-24, 14, 7), (-3, 5, 4), (8, 17, 5), (26, 5, 7)):
        picture.fill(circle(x, y, radius), flat(0xE29A1B))


def boat(picture: Picture) -> None:
    solid(picture, line((0, -40), (0, 18), 1), 0xA5693C)
    solid(picture, polygon([(5, -36), (34, 9), (5, 9)]), 0xFFFFFF)
    solid(picture, polygon([(-5, -26), (-5, 9), (-28, 9)]), 0xFFD23F)
    solid(picture, polygon([(-41, 16), (41, 16), (27, 36), (-27, 36)]), 0xF2545B)


def fish(picture: Picture) -> None:
    solid(picture, rounded(polygon([(-16, 0), (-39, -17), (-34, 0), (-39, 17)]), 2), 0xF2705B)
    body = within(circle(8, 14, 38), circle(8, -14, 38))
    solid(picture, body, 0xF79B2E)
    for x in (-36, -20):
        picture.fill(within(ring(circle(x, 0, 30), 6), body), flat(0xFFFFFF))
    picture.fill(circle(26, -4, 3.2), flat(INK))


def cake(picture: Picture) -> None:
    solid(picture, box(0, -18, 5, 20, 1), 0x2F8FE8)
    picture.fill(circle(0, -35, 5), flat(0xFFD23F), 0xF79B2E)
    sponge = box(0, 13, 66, 42, 7)
    solid(picture, sponge, 0xF3C98B)
    icing = union(box(0, -5, 70, 16), *(circle(x, 3, 8) for x in range(-28, 29, 14)))
    picture.fill(within(icing, sponge), flat(0xFF8FBF))
    picture.fill(box(0, 22, 66, 4), flat(0xF2545B))
    solid(picture, line((-39, 36), (39, 36), 2.5), 0xFFFFFF)


def mountain(picture: Picture) -> None:
    solid(picture, polygon([(0, 32), (22, -12), (43, 32)]), 0x8E9BD0)
    peak = rounded(polygon([(-41, 31), (-8, -34), (25, 31)]), 1)
    solid(picture, peak, 0x6F7DBE)
    snow = polygon([(-30, -40), (12, -40), (6, -4), (-2, -13), (-8, -3), (-15, -13), (-22, -4)])
    picture.fill(within(snow, peak), flat(0xFFFFFF))


def thing(paint: Callable[[Picture], None]) -> Picture:
    picture = Picture(92, 92, 4)
    paint(picture)
    return picture


def balloon() -> Picture:
    picture = Picture(56, 72, 4)
    shape = union(lambda x, y: math.hypot(x, (y + 3) / 1.17) - 25,
                  polygon([(0, 24), (5, 33), (-5, 33)]))
    picture.fill(shape, gradient((-20, -20), 0xFFFFFF, (20, 30), 0xC8C8C8), 0x606060)
    return picture


def cloud() -> Picture:
    picture = Picture(240, 120)
    shape = union(line((-80, 26), (80, 26), 28), circle(-32, -4, 46), circle(34, 4, 36))
    picture.fill(shape, flat(0xFFFFFF))
    return picture


def title() -> Picture:
    """The picture that a launcher shows."""
    picture = Picture(200, 120, 2)
    picture.fill(box(0, 0, 210, 130), gradient((0, -60), 0x7FCBF5, (0, 60), 0xFDF3D8))
    picture.fill(circle(-20, 330, 300), flat(0x86CF68))
    bear(picture)
    letters = {
        (-66, 0xF2545B): [[(-9, 12), (0, -12), (9, 12)], [(-5, 4), (5, 4)]],
        (66, 0x2F8FE8): [[(7, -7), (-7, -7), (-7, 14), (7, 14)], [(-7, 3), (4, 3)],
                         [(-1, -13), (4, -16)]],
    }
    for (x, color), strokes in letters.items():
        solid(picture, box(x, 22, 44, 44, 9), color)
        for stroke in strokes:
            for (ax, ay), (bx, by) in zip(stroke, stroke[1:]):
                picture.fill(line((x + ax, 22 + ay), (x + bx, 22 + by), 2.2), flat(0xFFFFFF))
    return picture


def music() -> Sound:
    tune = [72, 0, 76, 79, 81, 0, 79, 0, 77, 0, 74, 77, 76, 0, 72, 0,
            74, 0, 71, 74, 79, 0, 77, 0, 76, 74, 72, 71, 72, 0, 0, 0]
    bass = [48, 55, 53, 55, 50, 55, 48, 55, 43, 55, 47, 55, 48, 43, 48, 0]
    return together([(0, melody(sine, tune, 0.3, 0.22)), (0, melody(triangle, bass, 0.6, 0.2))])


def main() -> None:
    for paint in (sun, moon, star, tree, key, bear, cheese, boat, fish, mouse, cake, mountain):
        thing(paint).save(ASSETS / f"{paint.__name__}.png")
    for make in (balloon, cloud, title):
        make().save(ASSETS / f"{make.__name__}.png")
    sounds = {
        "letter": together([(0, tone(sine, 523, 523, 0.35)),
                            (0, tone(sine, 1568, 1568, 0.1, 0.2))]),
        "oops": tone(triangle, 220, 150, 0.2, 0.4),
        "cheer": together([(0, noise(0.7, 0.07)),
                           (0.1, melody(triangle, [72, 76, 79, 84, 88], 0.1))]),
        "away": tone(sine, 400, 1400, 0.9, 0.3),
        "music": music(),
    }
    for name, sound in sounds.items():
        write_wav(ASSETS / f"{name}.wav", sound)


if __name__ == "__main__":
    main()
