"""Quest's trees, furniture, buildings, skins and backdrop."""

import math
from dataclasses import dataclass

from pixels import CLEAR, INK, Pixels, blend, faint, shade, speckle

LEAF = (0x27583F, 0x357A45, 0x4FA04A, 0x7FC456)
PINE = (0x1C3F42, 0x255A4A, 0x337553, 0x55995E)
BLOSSOM = (0xA04C7C, 0xD06C98, 0xF09CB8, 0xFFD0DC)
WOOD = (0x54342A, 0x7A4B30, 0xA46C3E, 0xCE965A)
STONE = (0x545670, 0x777C94, 0x9EA4B6, 0xC8CED8)
BRASS = (0x8C5A28, 0xC08430, 0xF2C14E, 0xFFF0B0)
RED = (0x7C2C3C, 0xAC3C40, 0xD4584A, 0xF08460)
BLUE = (0x2C3C70, 0x3C5A9C, 0x5480C0, 0x84B0E0)
THATCH = (0x8C6434, 0xB88C44, 0xDAB45C, 0xF2D884)
PLASTER = (0xB0A098, 0xD4C4B0, 0xF0E2C8, 0xFFF8E8)
SHADOW = faint(0x1C2438, 0.25)
WARM = 0xFFD877

Box = tuple[int, int, int, int]


@dataclass
class Prop:
    """A picture that stands on a map, and the boxes of it that are solid."""

    image: Pixels
    solid: tuple[Box, ...] = ()


def standing(image: Pixels, width: int, depth: int = 8) -> Prop:
    """Outlines it, and gives it a shadow and a solid foot."""
    w, h = image.width, image.height
    shaded = Pixels(w, h).ball(w / 2, h - 3, min(w / 2, width * 0.5 + 5), 3, [SHADOW])
    return Prop(shaded.stamp(image.outlined()), (((w - width) // 2, h - depth, width, depth),))


def tree(ramp: tuple[int, ...]) -> Prop:
    image = Pixels(40, 48).rect(17, 28, 6, 17, WOOD[1]).rect(21, 28, 2, 17, WOOD[0])
    image.rect(15, 43, 10, 2, WOOD[1]).rect(18, 36, 1, 6, WOOD[2])
    for x, y, radius in ((20, 26, 10), (10, 25, 8), (30, 25, 8), (27, 15, 9), (12, 16, 9),
                         (20, 10, 8), (19, 20, 8)):
        image.ball(x, y, radius, radius * 0.92, ramp[:3] if y > 22 else ramp, 0.3)
    return standing(image, 12)


def pine() -> Prop:
    image = Pixels(32, 52).rect(14, 40, 4, 9, WOOD[1]).rect(17, 40, 1, 9, WOOD[0])
    for top, height, half in ((24, 19, 14), (13, 18, 11), (2, 18, 8)):
        for y in range(height):
            reach = 1 + half * y // height
            for x in range(-reach, reach):
                if y < height - 2 or (x + 16) % 4 < 3 - (y == height - 1):
                    light = 0.45 - x / 26 + y / 60 + (speckle(x // 2, y // 2) - 0.5) * 0.3
                    light -= 0.3 * (top > 2 and y < 10)
                    image.dot(16 + x, top + y, shade(PINE, light, x, y))
    return standing(image, 12)


def nature() -> dict[str, Prop]:
    bush = Pixels(22, 18).ball(7, 10, 5.5, 5, LEAF, 0.3).ball(15, 10, 5.5, 5, LEAF, 0.3)
    bush.ball(11, 8, 6, 6, LEAF, 0.3).sketch("r......r ........ ....r... ........ .r.....r",
                                             {"r": RED[3]}, 6, 6)
    menhir = Pixels(18, 32).ball(9, 12, 6, 10, STONE, 0.15).ball(9, 21, 7, 9, STONE[:3], 0.15)
    menhir.sketch(".g. g.g .g. .g. ggg .g.", {"g": 0x8CF0E0}, 7, 11)
    menhir.ball(6, 27, 4, 2, LEAF[1:], 0.4)
    toadstool = Pixels(16, 16).rect(7, 9, 3, 5, PLASTER[2]).ball(8.5, 7, 6, 4, RED[1:])
    toadstool.sketch("..w.... w....w. ...w...", {"w": 0xFFFFFF}, 5, 5)
    rock = Pixels(24, 18).ball(10, 9, 8, 7, STONE, 0.2).ball(17, 12, 5, 4, STONE, 0.2)
    return {"oak": tree(LEAF), "cherry": tree(BLOSSOM), "pine": pine(), "bush": standing(bush, 16),
            "rock": standing(rock, 18), "menhir": standing(menhir, 12),
            "toadstool": Prop(toadstool.outlined())}


def well() -> Prop:
    image = Pixels(32, 42).ball(16, 33, 13, 7, STONE[:3], 0.1).ball(16, 28, 13, 6, STONE[2:], 0.1)
    image.ball(16, 28, 9, 3.5, BLUE[2::-1]).rect(4, 10, 2, 19, WOOD[1]).rect(26, 10, 2, 19, WOOD[1])
    image.rect(16, 12, 1, 8, THATCH[2]).slab(14, 19, 5, 5, WOOD)
    return standing(image.stamp(shingles(28, 12, RED), 2, 1), 26, 16)


def furniture() -> dict[str, Prop]:
    barrel = Pixels(16, 20).ball(8, 11, 6.5, 7.5, WOOD[:3]).rect(2, 9, 12, 1, STONE[0])
    barrel.rect(2, 14, 12, 1, STONE[0]).ball(8, 5, 5, 2.5, WOOD[2:])
    table = Pixels(32, 24).rect(3, 14, 3, 8, WOOD[0]).rect(26, 14, 3, 8, WOOD[0])
    table.slab(1, 4, 30, 13, WOOD).slab(10, 4, 12, 14, RED).ball(16, 9, 4, 2.5, PLASTER[1:])
    table.slab(25, 3, 3, 6, STONE).slab(4, 6, 3, 5, BRASS)
    bed = Pixels(20, 34).slab(1, 1, 18, 31, WOOD[:3]).slab(2, 6, 16, 22, PLASTER)
    bed.ball(10, 9, 6, 3, PLASTER[1:]).slab(2, 14, 16, 15, BLUE).rect(2, 15, 16, 2, BLUE[3])
    shelf = Pixels(28, 32).slab(1, 1, 26, 29, WOOD)
    for y in (4, 13, 21):
        shelf.rect(3, y, 22, 7, WOOD[0])
        for x in range(3, 24, 3):
            gap = int(speckle(x, y) * 3)
            shelf.slab(x, y + gap, 2, 7 - gap, (RED, BLUE, LEAF, BRASS)[int(speckle(y, x) * 4)])
    hearth = Pixels(32, 36).stamp(masonry(22, 14, STONE), 5, 1).stamp(masonry(30, 20, STONE), 1, 14)
    hearth.slab(1, 13, 30, 3, WOOD).rect(8, 20, 16, 14, INK).ball(16, 29, 6, 5, [0xFF8A3D], 0.6)
    hearth.ball(16, 31, 3, 3, [WARM], 0.5)
    fence = Pixels(16, 18).slab(0, 6, 16, 3, WOOD).slab(0, 11, 16, 3, WOOD).slab(6, 2, 4, 14, WOOD)
    lamp = Pixels(14, 34).rect(6, 10, 2, 21, STONE[0]).rect(4, 29, 6, 3, STONE[0])
    lamp.slab(4, 4, 6, 7, BRASS).rect(3, 3, 8, 2, STONE[0]).rect(5, 1, 4, 2, STONE[0])
    boat = Pixels(44, 22).ball(22, 12, 20, 8, BLUE[:3]).ball(22, 9, 20, 6, WOOD[2:])
    boat.ball(22, 9, 17, 4, WOOD[1::-1]).rect(14, 5, 3, 9, WOOD[3]).rect(27, 5, 3, 9, WOOD[3])
    return {"barrel": standing(barrel, 12), "table": standing(table, 30, 16), "well": well(),
            "bed": standing(bed, 18, 28), "shelf": standing(shelf, 26),
            "hearth": standing(hearth, 30), "fence": standing(fence, 16, 6),
            "boat": standing(boat, 38, 14), "lamp": standing(lamp, 6, 6)}


def masonry(width: int, height: int, ramp: tuple[int, ...]) -> Pixels:
    def color(x: int, y: int) -> int:
        x += y // 4 % 2 * 4
        if y % 4 == 3 or x % 8 == 7:
            return ramp[1]
        return blend(ramp[2], ramp[3], 0.6 * speckle(x // 8, y // 4))

    return Pixels(width, height).paint(color)


def shingles(width: int, height: int, ramp: tuple[int, ...]) -> Pixels:
    def color(x: int, y: int) -> int:
        inset = (height - y) * 7 // height * min(width, 100) // 100
        if not inset <= x < width - inset:
            return CLEAR
        if y < 3 or y >= height - 2:
            return ramp[3 if y < 2 else 0]
        u = x + y // 6 % 2 * 4
        if y % 6 == 5 or u % 8 == 0 or (y % 6 == 4 and u % 8 in (1, 7)):
            return ramp[1]
        return blend(ramp[2], ramp[3], 0.35 * speckle(u // 8, y // 6) + 0.35 * (1 - y / height))

    return Pixels(width, height).paint(color)


def window(image: Pixels, x: int, y: int) -> None:
    image.rect(x, y, 14, 14, WOOD[0]).rect(x + 1, y + 1, 12, 12, WARM)
    image.rect(x + 1, y + 1, 12, 4, 0xF0A850).rect(x + 6, y, 2, 14, WOOD[1])
    image.rect(x, y + 6, 14, 1, WOOD[1]).slab(x - 1, y + 13, 16, 3, WOOD)


def storey(width: int, windows: range) -> Pixels:
    """A timbered wall, two cells high."""
    image = Pixels(width, 32, PLASTER[2]).rect(0, 3, width, 3, PLASTER[1])
    for x in (*range(0, width - 16, 32), width - 3):
        image.rect(x, 0, 3, 32, WOOD[1])
    for x in windows:
        window(image, x, 8)
    return image.slab(0, 0, width, 3, WOOD[:3]).slab(0, 29, width, 3, WOOD[:3])


def front(wall: Pixels, door: int) -> Prop:
    """Cuts a doorway, 20 wide, at `door`."""
    wall.slab(door - 2, 4, 24, 28, WOOD[:3])
    for y in range(7, 32):
        wall.rows[y][door:door + 20] = [faint(INK, 0.85 - (y - 7) / 32)] * 20
    return Prop(wall, ((0, 0, door, 32), (door + 20, 0, wall.width - door - 20, 32)))


def cottage(ramp: tuple[int, ...]) -> Prop:
    wall = storey(96, range(10, 96, 64)).slab(39, 6, 20, 26, WOOD[:3]).slab(41, 8, 16, 24, WOOD)
    image = Pixels(108, 82).stamp(wall.rect(53, 20, 2, 2, WARM), 6, 49)
    image.stamp(shingles(106, 46, ramp), 1, 6).stamp(masonry(11, 16, STONE).outlined(), 74, 1)
    return Prop(image.outlined(), ((6, 34, 96, 48),))


def inn() -> dict[str, Prop]:
    """The roof, with the upper storey, covers 12 x 8 cells."""
    roof = Pixels(208, 140).stamp(storey(192, range(10, 192, 32)), 8, 108)
    roof.stamp(shingles(206, 108, RED), 1, 3)
    for x in (40, 92, 144):
        window(roof.slab(x, 60, 24, 26, PLASTER).rect(x, 86, 26, 3, SHADOW), x + 5, 67)
        roof.stamp(Pixels(32, 16).stamp(shingles(30, 14, BLUE), 1, 1).outlined(), x - 4, 50)
    roof.stamp(masonry(16, 24, STONE), 160, 8).slab(158, 6, 20, 4, STONE[:3])
    wall = storey(192, range(10, 192, 32)).rect(67, 3, 61, 26, PLASTER[2])
    wall.slab(106, 8, 19, 13, WOOD).sketch("g.g..g.g..g g.gg.g.gg.g g.g.gg.g.gg g.g..g.g..g",
                                           {"g": BRASS[3]}, 110, 12)
    return {"inn_roof": Prop(roof.outlined()), "inn_front": front(wall, 78)}


def lighthouse() -> dict[str, Prop]:
    """The tower covers 7 x 6 cells."""
    def rounded(image: Pixels) -> Pixels:
        return image.paint(lambda x, y: faint(0x302858, int(abs(x - 38) / 13) * 0.075))

    wall = masonry(112, 96, PLASTER).stamp(masonry(112, 24, RED), 0, 16)
    wall.stamp(masonry(112, 24, RED), 0, 64).rect(0, 0, 112, 6, SHADOW)
    window(wall, 49, 44)
    tower = Pixels(128, 160).stamp(rounded(wall), 8, 64).slab(30, 28, 68, 34, BLUE[:3])
    for x in range(30, 99, 17):
        tower.rect(x - 1, 28, 2, 34, STONE[0]).rect(x + 3, 32, 2, 10 * (x < 90), BLUE[3])
    tower.ball(64, 5, 3, 3, BRASS).stamp(Pixels(80, 23).ball(40, 23, 39, 22, RED), 24, 7)
    tower.slab(2, 60, 124, 7, STONE).rect(3, 49, 122, 2, STONE[0])
    for x in range(3, 125, 10):
        tower.rect(x, 49, 2, 11, STONE[0])
    return {"tower_roof": Prop(tower.outlined()),
            "tower_front": front(rounded(masonry(112, 32, STONE)), 46)}


def landmarks() -> dict[str, Prop]:
    """For the world map."""
    house = Pixels(28, 26).slab(4, 12, 20, 12, PLASTER).stamp(shingles(26, 13, RED), 1, 1)
    house.rect(8, 17, 4, 7, WOOD[1]).rect(16, 17, 4, 4, WARM)
    tower = Pixels(18, 44).slab(4, 14, 10, 28, PLASTER).rect(4, 20, 10, 6, RED[2])
    tower.rect(4, 32, 10, 6, RED[2]).ball(9, 7, 5, 5, RED).slab(5, 7, 8, 6, BLUE)
    peak = Pixels(56, 40).paint(lambda x, y: CLEAR if abs(x - 28) > y * 0.7 - 1 or y > 37 else (
        PLASTER[3] if y < 12 + x % 4 else STONE[2]) if x < 28 + y // 3 % 2 else (
            STONE[3] if y < 12 + x % 4 else STONE[1]))
    return {"house": Prop(house.outlined()), "peak": Prop(peak.outlined()),
            "tower": Prop(tower.slab(2, 12, 14, 3, STONE).outlined())}


def props() -> dict[str, Prop]:
    return nature() | furniture() | inn() | lighthouse() | landmarks() | {
        "blue_cottage": cottage(BLUE), "thatched_cottage": cottage(THATCH)}


def seascape() -> Pixels:
    sky = (0x141230, 0x1C1A44, 0x2A2458, 0x42306C, 0x6C407C, 0xA85878, 0xE08870)
    sea = (0x6C487C, 0x3C3870, 0x2A2C5C, 0x20244C, 0x181C3C)

    def color(x: int, y: int) -> int:
        if y < 108:
            is_star = y < 70 and speckle(x, y) > 0.994
            return blend(0xFFFFFF, sky[2], speckle(y, x) * 0.8) if is_star else shade(
                sky, (y / 108) ** 1.7, x, y, 0.35)
        ripple = speckle((x + y * 7) // (4 + (y - 108) // 9), y)
        if abs(x - 196) < 3 + (y - 108) * 0.25 and ripple > 0.6 and y % 2:
            return blend(0xF4E8C8, sea[1], (y - 100) / 90)
        return shade(sea, ((y - 108) / 72) ** 0.6 - 0.25 * (ripple > 0.9), x, y, 0.2)

    image = Pixels(320, 180).paint(color).ball(202, 22, 8, 8, (0xD8CCB8, 0xF4E8C8, 0xFFFBE8))
    for x, y, width in ((30, 84, 34), (62, 88, 26), (170, 74, 30), (300, 80, 34), (196, 78, 22)):
        image.ball(x, y, width, 2.5, (0x9C547C, 0x54386C), 0.5)
    cliff = (0x100E22, 0x1C1A34, 0x2C2A48, 0x44405C)
    for x, y, width, height in ((300, 140, 44, 30), (262, 142, 34, 28), (232, 160, 22, 18),
                                (280, 172, 50, 26), (206, 174, 11, 7)):
        image.ball(x, y, width, height, cliff, 0.2)
    image.ball(280, 118, 46, 7, (0x183038, 0x244844, 0x346050), 0.3)
    for y in range(58, 118):
        half = 7 + (y - 58) // 12
        ramp = (0x8C3C50, 0x6C2C48, 0x482040) if (y - 58) // 12 % 2 else (0xC0B8D0, 0x9088B0,
                                                                          0x605888)
        for x in range(-half, half):
            image.dot(262 + x, y, shade(ramp, (x + half) / half / 2, x, y))
    image.ball(262, 44, 8, 7, (0x482040, 0x8C3C50)).rect(256, 44, 12, 12, 0x3C4878)
    image.rect(252, 55, 20, 3, cliff[0]).rect(261, 34, 2, 4, cliff[0])
    for x in (255, 259, 264, 268):
        image.rect(x, 44, 1, 12, cliff[0])
    return image.rect(260, 110, 5, 8, cliff[0]).rect(261, 85, 3, 5, cliff[0])


def ship() -> Pixels:
    return Pixels(24, 22).sketch(
        """.........mff............
           .........m..............
           .......sssss....m.......
           .......sssssS..sss......
           ......ssssssS..sssS.....
           ......ssssssS.ssssS.....
           .......ssssS..ssssS.....
           .........m.....sssS.s...
           .....sssssssS...m...ss..
           ....ssssssssS.sssss.sss.
           ....ssssssssS.sssssS.ss.
           .....ssssssS..sssssS...m
           hhh......m......m....mm.
           hyhh.....m......m..hhh..
           hhhhhhhhhhhhhhhhhhhhh...
           .hhhyhhhyhhhyhhhhhhh....
           ..hhhhhhhhhhhhhhhhh.....""",
        {"m": 0x1C1A34, "h": 0x1C1A34, "s": 0xD8C8D8, "S": 0x9884AC, "f": RED[2], "y": WARM}, 0, 3)


def skin(size: int, *rings: int) -> Pixels:
    """A nine-patch of rings from the outside in, with cut corners and a darker lower lip."""
    def color(x: int, y: int) -> int:
        across, down = min(x, size - 1 - x), min(y, size - 1 - y)
        depth = min(across, down, across + down - 1)
        if depth < 0:
            return CLEAR
        ring = rings[min(depth, len(rings) - 1)]
        return blend(ring, INK, 0.5) if y == size - 2 and depth == 1 else ring

    return Pixels(size, size).paint(color)


def pictures() -> dict[str, Pixels]:
    """Those that the game draws itself."""
    signpost = Pixels(22, 26).slab(9, 2, 4, 23, WOOD[:3]).slab(2, 4, 16, 6, WOOD)
    signpost.rect(18, 6, 2, 2, WOOD[2]).slab(4, 12, 16, 6, WOOD).rect(2, 14, 2, 2, WOOD[2])
    door = Pixels(20, 25, WOOD[2]).paint(lambda x, y: WOOD[1] if x % 5 == 0 else CLEAR)
    door.rect(0, 4, 20, 2, STONE[0]).rect(0, 19, 20, 2, STONE[0]).slab(12, 10, 5, 6, BRASS)
    lantern = Pixels(26, 38).slab(3, 29, 20, 8, STONE).ball(13, 17, 10, 12, (*BLUE[1:], 0xD8F0FF))
    for y in (10, 16, 22):
        lantern.rect(5, y, 16, 1, BLUE[1])
    lantern.slab(5, 26, 16, 4, BRASS).slab(7, 4, 12, 4, BRASS).ball(13, 3, 2, 2, BRASS)
    return {
        "signpost": signpost.rect(5, 6, 9, 1, WOOD[0]).rect(8, 14, 9, 1, WOOD[0]).outlined(),
        "door": door.rect(14, 12, 1, 2, INK), "lantern": lantern.outlined(),
        "shadow": Pixels(12, 4).ball(6, 2, 6, 2, [SHADOW]), "seascape": seascape(), "ship": ship(),
        "glow": Pixels(48, 48).paint(lambda x, y: faint(
            0xFFFFFF, max(0, math.ceil(6 - math.hypot(x - 23.5, y - 23.5) / 4) / 6) ** 2.5)),
        "skins/panel": skin(18, INK, BRASS[2], BRASS[0], 0x221C34, 0x332C4C),
        "skins/button": skin(12, INK, WOOD[3], 0x8A5634),
        "skins/field": skin(12, 0x141020, 0x4A4068, 0x221C34),
        "skins/gold": skin(12, INK, BRASS[3], BRASS[2]),
    }
