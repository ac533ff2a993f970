"""Makes the gallery's Tiled maps and their tiles: python3 tools/art/gallery_maps.py"""

import math
import random

from gallery import ASSETS, INK, stamp
from picture import Picture, Shape, box, circle, line, rgb, within

SIDE = 16
WATER, SAND, GRASS, FLOWERS = range(1, 5)
BOARDS, CARPET, WALL, ROOF, EAVES, FRONT, DOOR, STAIRS, BED, TABLE, TREE = range(5, 16)
LEGEND = {
    " ": 0, ".": BOARDS, ",": CARPET, "#": WALL, "^": ROOF, "_": EAVES, "w": FRONT, "d": DOOR,
    "s": STAIRS, "b": BED, "t": TABLE,
}


def bricks(height: int, length: int) -> Shape:
    """The joints between rows of bricks."""
    return lambda x, y: 0 if (y + 8) % height < 1 or (
        x + 8 + (y + 8) // height % 2 * length / 2) % length < 1 else 1


def house_tiles() -> list[list[tuple[Shape, int]]]:
    whole = box(0, 0, SIDE, SIDE)
    roof = [(whole, 0xC4504A), (bricks(4, 4), 0x963B44)]
    plaster = [(whole, 0xF0DFB8), (box(0, 7, SIDE, 2), 0x8A5A3C), (box(-7.5, 0, 1, SIDE), 0x8A5A3C)]
    crown = circle(0, -2, 6)
    return [
        [(whole, 0xC08F5C), (bricks(4, 16), 0xA47548)],
        [(whole, 0x5A6FB8), (lambda x, y: abs(abs(x) + abs(y) - 5) - 0.5, 0x7186CC)],
        [(whole, 0x6E7290), (bricks(4, 8), 0x4C506C)],
        roof,
        [*roof, (box(0, 7, SIDE, 2), 0x5E2838)],
        [*plaster, (box(0.5, -1, 9, 8), 0x8A5A3C), (box(0.5, -1, 7, 6), 0x8CCBF0)],
        [*plaster, (box(0, 2, 12, 12), INK), (box(0, 2.5, 10, 11), 0x9C6038),
         (box(3, 3, 2, 2), 0xFFD166)],
        [(whole, 0xE0B884), (lambda x, y: (y + 8) % 4 - 1, 0x6B4430)],
        [(box(0, 0, 12, 16), 0x6B4430), (box(0, -4, 10, 6), 0xF4F4F4),
         (box(0, 3, 10, 8), 0xE85D6C)],
        [(circle(0, 0, 7), 0x5A3828), (circle(0, -1, 6), 0x8F5C38), (circle(1, -2, 2), 0xF4F4F4)],
        [(line((0, 2), (0, 7), 1.5), 0x6B4430), (lambda x, y: crown(x, y) - 0.8, 0x1E5040),
         (crown, 0x2F8050), (within(crown, circle(-2, -5, 4)), 0x4CA85C)],
    ]


def house_sheet() -> Picture:
    tiles = house_tiles()
    sheet = Picture(SIDE * len(tiles), SIDE)
    for index, coats in enumerate(tiles):
        tile = Picture(SIDE, SIDE)
        for shape, color in coats:
            stamp(tile, shape, rgb(color))
        for y in range(SIDE):
            start = y * sheet.width + index * SIDE
            sheet.pixels[start:start + SIDE] = tile.pixels[y * SIDE:(y + 1) * SIDE]
    return sheet


def element(tag: str, inside: str = "", **attributes: object) -> str:
    start = tag + "".join(f' {name}="{value}"' for name, value in attributes.items())
    if not inside:
        return f"<{start}/>\n"
    return f"<{start}>\n" + "".join(f" {row}\n" for row in inside.splitlines()) + f"</{tag}>\n"


def properties(**values: object) -> str:
    kinds = {bool: "bool", int: "int", str: "string"}
    return element("properties", "".join(
        element("property", name=name, type=kinds[type(value)],
                value=str(value).lower() if isinstance(value, bool) else value)
        for name, value in values.items())) if values else ""


def layer(name: str, rows: list[list[int]], **values: object) -> str:
    data = element("data", ",\n".join(",".join(map(str, row)) for row in rows), encoding="csv")
    return element("layer", properties(**values) + data, name=name, width=len(rows[0]),
                   height=len(rows))


def write_map(name: str, width: int, height: int, layers: str) -> None:
    def solid(tile: int) -> str:
        return element("tile", properties(solid=True), id=tile)

    trunk = element("objectgroup", element("object", id=1, x=6, y=13, width=4, height=3))
    tilesets = element(
        "tileset", element("image", source="../tiles.png", width=64, height=SIDE) + solid(0),
        firstgid=1, name="land", tilewidth=SIDE, tileheight=SIDE, tilecount=4, columns=4,
    ) + element(
        "tileset", element("image", source="house.png", width=11 * SIDE, height=SIDE)
        + "".join(solid(tile - BOARDS) for tile in (WALL, BED, TABLE))
        + element("tile", trunk, id=TREE - BOARDS),
        firstgid=BOARDS, name="house", tilewidth=SIDE, tileheight=SIDE, tilecount=11, columns=11)
    text = element("map", tilesets + layers, version="1.8", orientation="orthogonal", width=width,
                   height=height, tilewidth=SIDE, tileheight=SIDE)
    (ASSETS / "maps" / f"{name}.tmx").write_text('<?xml version="1.0" encoding="UTF-8"?>\n' + text)


def village() -> None:
    width, height, dice = 27, 14, random.Random(3)

    def ground(x: int, y: int) -> int:
        pond = math.hypot((x - 4) / 1.3, y - 10)
        if pond < 3.2 or (y == 11 and x > 5) or (x, y) in ((13, 9), (13, 10), (22, 8), (22, 9),
                                                           (22, 10)):
            return WATER if pond < 2.2 else SAND
        return FLOWERS if dice.random() < 0.08 else GRASS

    def plan(name: str, left: int, top: int, drawing: str, **values: object) -> str:
        rows = [[0] * width for _ in range(height)]
        for y, row in enumerate(drawing.split("/")):
            rows[top + y][left:left + len(row)] = [LEGEND[letter] for letter in row]
        return layer(name, rows, **values)

    def stairs(level: int) -> str:
        steps = element("object", properties(to=1 - level), id=1 + level, type="stairs",
                        x=16 * SIDE + 2, y=3 * SIDE + 2, width=SIDE - 4, height=SIDE - 4)
        return element("objectgroup", properties(level=level) + steps, name="stairs")

    def floor(letter: str, front: str) -> str:
        inside = "#" + letter * 7 + "#/"
        return "#########/#" + letter * 6 + "s#/" + inside * 4 + front

    inn = (properties(building="inn") + plan("floor", 9, 2, floor(".", "####.####"))
           + plan("tables", 10, 4, " t  t/ / t   t") + stairs(0)
           + plan("upper floor", 9, 2, floor(",", "#########"), level=1)
           + plan("beds", 10, 3, "b b b/ /#####/     t", level=1) + stairs(1)
           + plan("roof", 9, 2, "^^^^^^^^^/" * 4 + "_________/wwwwwwwww/wwwwdwwww", roof=True))
    hut = (properties(building="hut") + plan("floor", 20, 4, "#####/#...#/#...#/##.##")
           + plan("bed", 21, 5, "b") + plan("roof", 20, 4, "^^^^^/^^^^^/_____/wwdww", roof=True))
    spots = [(1, 3), (4, 2), (6, 5), (2, 6), (18, 10), (24, 3), (10, 14), (24, 14)]
    things = "".join(
        element("object", id=10 + i, gid=TREE, x=x * SIDE, y=y * SIDE, width=32, height=32)
        for i, (x, y) in enumerate(spots)
    ) + element("object", element("point"), id=3, type="Rambler", x=168, y=184)
    write_map("village", width, height,
              layer("ground", [[ground(x, y) for x in range(width)] for y in range(height)])
              + element("objectgroup", things, name="things")
              + element("group", inn, name="inn") + element("group", hut, name="hut"))


def island() -> None:
    width, height, dice = 80, 40, random.Random(4)

    def land(x: int, y: int) -> int:
        shore = (math.hypot((x - 40) / 35, (y - 20) / 16)
                 + 0.07 * math.sin(x * 0.3 + y * 0.2) + 0.05 * math.sin(y * 0.6 - x * 0.15))
        return WATER if shore > 1 else SAND if shore > 0.88 else GRASS

    def wood(x: int, y: int) -> int:
        near = min(math.hypot(x - a, (y - b) * 1.4) for a, b in ((33, 19), (57, 21), (40, 8)))
        return TREE if near < 3 + 2 * dice.random() and land(x, y) == GRASS else 0

    places = {"Harbour": (190, 340), "Mill": (420, 190), "Crossing": (700, 320),
              "Marsh": (500, 470), "Tower": (930, 190), "Quarry": (1030, 420)}
    roads = [("Harbour", "Mill"), ("Harbour", "Marsh"), ("Mill", "Crossing"), ("Marsh", "Crossing"),
             ("Crossing", "Tower"), ("Tower", "Quarry"), ("Marsh", "Quarry")]
    network = "".join(
        element("object", element("point"), id=1 + i, name=name, type="place", x=x, y=y)
        for i, (name, (x, y)) in enumerate(places.items()))
    for i, (start, end) in enumerate(roads):
        (x, y), (far_x, far_y) = places[start], places[end]
        points = " ".join(
            f"{(far_x - x) * t:.0f},{(far_y - y) * t - 22 * math.sin(t * math.pi):.0f}"
            for t in (step / 12 for step in range(13)))
        network += element("object", element("polyline", points=points), id=20 + i, type="road",
                           x=x, y=y)
    write_map("island", width, height, "".join(
        layer(name, [[pick(x, y) for x in range(width)] for y in range(height)])
        for name, pick in (("land", land), ("woods", wood))
    ) + element("objectgroup", network, name="network"))


if __name__ == "__main__":
    (ASSETS / "maps").mkdir(exist_ok=True)
    house_sheet().save(ASSETS / "maps" / "house.png")
    village()
    island()
