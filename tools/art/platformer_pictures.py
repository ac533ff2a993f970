"""The platformer's cast and scenery."""

import math
from dataclasses import dataclass

from pixels import CLEAR, INK, Pixels, blend, faint, shade, sheet, speckle

WOOD = (0x5A3428, 0x8A5434, 0xB87A44, 0xE0AA68)
GOLD = (0xC07818, 0xF0B028, 0xFFD54A, 0xFFF6B0)
STEEL = (0x5C6080, 0x9098B4, 0xD0D8E8, 0xFFFFFF)
HEIGHT, SPAN = 288, 480


@dataclass(frozen=True)
class Season:
    """Each ramp runs from dark to light, but the sky from top to bottom."""
    sky: tuple[int, ...]
    turf: tuple[int, ...]
    soil: tuple[int, ...]
    leaves: tuple[int, ...]
    ranges: tuple[int, int, int]
    water: int
    is_winter: bool = False


SUMMER = Season((0x4FA0E8, 0x62B0EE, 0x78C0F2, 0x92D0F4, 0xB0E0F6, 0xD0EEF4, 0xE8F6EC),
                (0x2E7848, 0x48A048, 0x70C450, 0xB0E46C), (0x4C3038, 0x70443C, 0x94603F, 0xB07C50),
                (0x246048, 0x348448, 0x54AC4C, 0x8CD05C), (0x98BCE4, 0x84C4B4, 0x5CA890), 0x3C8CDC)
WINTER = Season((0x241C50, 0x342664, 0x4C3078, 0x744088, 0xA85490, 0xE07890, 0xFCAC90),
                (0x7880C0, 0xB0BCEC, 0xE4ECFC, 0xFFFFFF), (0x242040, 0x383458, 0x4C4C74, 0x686C94),
                (0x182C48, 0x204858, 0x2C6868, 0xE4ECFC), (0x805898, 0x584484, 0x3C346C), 0x3450A8,
                True)


def fox(legs: str, bob: int = 0, wag: int = 0) -> Pixels:
    colors = {"o": 0xF08A3C, "d": 0xC05C2C, "w": 0xFFF4E0, "k": INK, "s": 0x38B0C8, "b": 0x6A3830}
    image = Pixels(16, 16).sketch("ww.. woo. .ooo ..dd", colors, 1, 8 + wag)
    image.sketch(legs, colors, 4, 13).sketch("dooww dooww .doo.", colors, 5, 10)
    return image.sketch("""
        .b...b....  .ob..ob...  .oooooo...  oooooooo..  ooookook..  ooookookwk  dowwwwwww.
        .dwwwww...  ssssss....""", colors, 4, 1 + bob).outlined()


def coin(width: float) -> Pixels:
    image = Pixels(16, 16).ball(8, 8, width, 5, GOLD)
    return (image.rect(7, 6, 1, 4, GOLD[3]).rect(8, 6, 1, 4, GOLD[0]) if width > 2
            else image).outlined(0x70401C)


def beetle(step: int) -> Pixels:
    image = Pixels(16, 16).stamp(
        Pixels(16, 14).ball(7, 12, 6, 7 - step / 2, (0x50308C, 0x7848C0, 0xA070E0, 0xD8B8FC)))
    image.sketch("...w .ggw gwkg gwkg gggg", {"g": 0xE0507C, "w": 0xFFFFFF, "k": INK}, 11, 9)
    return image.outlined().sketch("k..k..k..k", {"k": INK}, 2 + step, 15)


def cast() -> Pixels:
    still, wide, tucked = "..d..d.. ..bb.bb.", ".dd..dd. bb....bb", "...dd... ...bbb.."
    return sheet([fox(still), fox(still, 1, 1), fox(wide, 0, -1), fox(tucked, 1), fox(wide),
                  fox(still, 1, 1), fox("..d..db. .bb.....", 0, 2), fox(wide, 0, -2),
                  *(coin(width) for width in (5, 3.4, 1.2, 3.4)), beetle(0), beetle(1)], 8)


def flag(phase: int | None) -> Pixels:
    image = Pixels(16, 32).rect(2, 3, 1, 28, STEEL[2]).rect(3, 3, 1, 28, STEEL[1])
    if phase is None:
        image.rect(4, 18, 2, 9, 0xA84858).rect(6, 21, 1, 7, 0x783850)
    else:
        for x in range(11):
            wave = math.sin(x * 0.6 - phase * math.pi / 2)
            image.rect(4 + x, 5 + x // 3 + round(wave * x / 9), 1, 8 - 2 * (x // 3),
                       0xF05058 if wave > -0.3 else 0xC03850)
    return image.ball(3, 3, 2, 2, GOLD).rect(1, 29, 4, 3, STEEL[0]).outlined()


def den() -> Pixels:
    image = Pixels(48, 40).slab(33, 3, 5, 14, STEEL[:3])
    image.rect(9, 20, 30, 20, 0xF4E0B8).rect(9, 24, 30, 3, 0xC8A888)
    image.stamp(Pixels(48, 24).ball(24, 24, 22, 19, (0x902C44, 0xC83C48, 0xEC5C50, 0xFF8868)))
    for x, y, radius in ((14, 16, 3), (26, 11, 2.5), (35, 19, 2.5), (23, 20, 1.5)):
        image.ball(x, y, radius, radius * 0.8, (0xF0D8C8, 0xFFF4E0))
    image.ball(20, 32, 5, 5, WOOD[1:2]).rect(15, 32, 10, 8, WOOD[1]).rect(19, 28, 1, 12, WOOD[0])
    return image.rect(22, 34, 2, 1, GOLD[2]).ball(32, 31, 3, 3, GOLD[1:]).outlined()


def plank(width: int, height: int) -> Pixels:
    return Pixels(width, height).slab(1, 1, width - 2, height - 2, WOOD).outlined()


def lift() -> Pixels:
    image = plank(46, 10)
    for x in (1, 20, 39):
        image.slab(x, 1, 6, 8, STEEL[:3]).rect(x + 2, 4, 2, 2, GOLD[2])
    return image


def tree(season: Season) -> Pixels:
    image = Pixels(48, 64).rect(21, 36, 6, 28, WOOD[1]).rect(25, 36, 2, 28, WOOD[0])
    if season.is_winter:
        for top, size in ((30, 24), (19, 21), (10, 17), (2, 13)):
            for y in range(size):
                for x in range(-y * 4 // 5, y * 4 // 5 + 1):
                    snowy = y < size * 0.62 + 2 * math.sin(x * 1.1) - x * 0.3
                    image.dot(24 + x, top + y, season.turf[2 - (x > 2)] if snowy
                              else season.leaves[1 + (x < 0)])
    else:
        for x, y, radius in ((24, 16, 14), (12, 29, 10), (36, 28, 10), (24, 31, 12)):
            image.ball(x, y, radius, radius * 0.9, season.leaves, 0.3)
    return image.outlined(season.leaves[0])


def plants(season: Season) -> list[Pixels]:
    colors = {"g": season.turf[1], "l": season.turf[2], "w": 0xFFFFFF, "y": GOLD[2], "p": 0xF880A8}
    tuft = Pixels(16, 16).sketch("..l... l.g..l g.g.g. .ggg..", colors, 4, 12)
    stone = Pixels(16, 16).ball(8, 16, 5, 4, STEEL[:3])
    if season.is_winter:
        return [stone, Pixels(16, 16).ball(8, 17, 7, 4, season.turf[1:]), tuft, tuft.mirrored()]
    return [stone, Pixels(16, 16).ball(8, 15, 7, 7, season.leaves, 0.3), tuft,
            Pixels(16, 16).sketch(".w...... wyw...p. .w...pyp .g....p. .gl...g. .g...lg.",
                                  colors, 4, 10)]


def ledge() -> Pixels:
    image = Pixels(16, 16).rect(0, 0, 16, 6, WOOD[0]).slab(0, 0, 15, 5, WOOD)
    return image.rect(2, 2, 1, 1, WOOD[0]).rect(12, 2, 1, 1, WOOD[0])


def spikes() -> Pixels:
    def color(x: int, y: int) -> int:
        across = x % 8 - 3.5
        return STEEL[3 if across < 0 else 1] if abs(across) < (y - 5) * 0.33 else CLEAR

    return Pixels(16, 16).paint(color).outlined()


def water(season: Season, phase: int | None) -> Pixels:
    """The surface, or with no phase the depths."""
    def color(x: int, y: int) -> int:
        depth = y + 12 if phase is None else y - 4 - 1.3 * math.sin((x / 8 + phase / 2) * math.pi)
        return (CLEAR if depth < 0 else 0xE8F8FF if depth < 1
                else blend(season.water, 0xFFFFFF, 0.25) if depth < 4
                else blend(season.water, INK, depth // 8 * 0.08))

    return Pixels(16, 16).paint(color)


def sky(season: Season) -> Pixels:
    image = Pixels(SPAN, HEIGHT).paint(lambda x, y: shade(season.sky, y / 215, x, y, 0.2))
    if season.is_winter:
        image.paint(lambda x, y: faint(0xFFFFFF, speckle(y, x))
                    if y < 140 and speckle(x, y) > 0.997 else CLEAR)
    for radius, alpha in ((26, 0.1), (20, 0.15), (14, 1)):
        image.ball(120, 84, radius, radius, (faint(0xFFF8D8, alpha),))
    return image


def clouds(season: Season) -> Pixels:
    ramp = [blend(season.sky[4], 0xFFFFFF, t * (0.35 if season.is_winter else 1))
            for t in (0.4, 0.8, 1, 1)]
    image = Pixels(SPAN, HEIGHT)
    for left, top, size in ((20, 96, 0.8), (170, 52, 1.2), (300, 88, 0.7), (385, 40, 0.9)):
        cloud = Pixels(100, round(24 * size))
        for x, y, radius in ((30, 15, 14), (47, 19, 11), (14, 22, 10), (61, 23, 8), (35, 25, 11)):
            cloud.ball(x * size, y * size, radius * size, radius * size * 0.85, ramp)
        image.stamp(cloud, left, top)
    return image


def mountains(season: Season) -> Pixels:
    image, rock = Pixels(SPAN, HEIGHT), season.ranges[0]
    for peak, top in ((150, 128), (400, 124), (50, 112), (270, 100)):
        for x in range(peak - 190, peak + 190):
            start = top + int(abs(x - peak) * 0.85 + 2 * math.sin(x / 5) * (abs(x - peak) > 6))
            for y in range(start, HEIGHT):
                lit = x < peak + (y - top) * 0.25 + 3 * math.sin(y / 4)
                snow = y < top + 22 + 4 * math.sin(x / 3)
                color = blend(rock, 0xFFFFFF, (0.3 + 0.3 * lit) if snow else 0.14 * lit)
                image.dot(x % SPAN, y, blend(color, season.sky[-1], max(y - 150, 0) // 12 * 0.07))
    return image


def hills(color: int, top: int, seed: int) -> Pixels:
    """Wooded, and it joins up with itself."""
    def ground(x: int) -> int:
        turn = x * math.tau / SPAN
        return round(top + 10 * math.sin(2 * turn + seed) + 5 * math.sin(5 * turn + 2 * seed))

    image = Pixels(SPAN, HEIGHT).paint(lambda x, y: color if y >= ground(x) else CLEAR)
    for x in range(0, SPAN, 6):
        size = round((6 + 9 * speckle(x, seed)) * (0.5 + seed / 2))
        for y in range(size + 4 if speckle(x // 30, seed) > 0.35 else 0):
            half = y // 3 + y % 3 // 2
            for across in range(-half, half + 1):
                image.dot((x + across) % SPAN, ground(x) - size + y, color)
    return image


def distance(season: Season) -> dict[str, tuple[float, Pixels]]:
    """From the back, each with its parallax."""
    return {"sky": (0, sky(season)), "clouds": (0.1, clouds(season)),
            "mountains": (0.2, mountains(season)), "hills": (0.4, hills(season.ranges[1], 190, 1)),
            "woods": (0.6, hills(season.ranges[2], 218, 2))}
