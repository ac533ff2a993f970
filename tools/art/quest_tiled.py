"""Quest's two tilesets, and the writing of its maps as Tiled saves them."""

import math
import xml.etree.ElementTree as xml
from collections.abc import Callable
from functools import cache
from pathlib import Path

from pixels import CLEAR, INK, Pixels, blend, faint, sheet, speckle
from quest_scenery import BRASS, PLASTER, RED, STONE, WOOD, masonry, props, window
from tiled import CELL, TiledMap, Value, add, add_boxes, add_properties, tileset, write

COLUMNS, FIRST_PROP, WAVES = 16, 1001, 4
GRASS, MOSS, DIRT, SAND = 0x72B653, 0x4C8E50, 0xD2AA6E, 0xF0DCA0

# Whether a corner of the grid lies in some terrain.
Region = Callable[[float, float], bool]


def meadow(color: int, kind: int) -> Pixels:
    """Plain, then with tufts, then with flowers."""
    tile = Pixels(CELL, CELL, color).paint(
        lambda x, y: faint(0xF0FFA0, 0.12) if speckle(x // 2, y, kind) > 0.94 else CLEAR)
    for i in range(min(kind, 2)):
        x, y = 1 + int(speckle(kind, i) * 10), 1 + 7 * i + int(speckle(i, kind) * 3)
        tile.sketch("d...d .d.d. .ddd." if kind < 4 else ".p. pyp .p. .d.",
                    {"d": blend(color, 0x1C4838, 0.3), "y": BRASS[2],
                     "p": (0xFFFFFF, 0xF8A0C0, 0xA8C8FF)[kind % 3]}, x, y)
    return tile


def terrain(kind: str, corners: int, frame: int = 0) -> Pixels:
    """The bits of `corners` are those in the terrain: top left, top right, then the lower two."""
    def color(x: int, y: int) -> int:
        u, v = (x + 0.5) / CELL, (y + 0.5) / CELL
        weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
        depth = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1) - 0.5
        depth += 0.04 * (math.sin(u * math.tau) + math.sin(v * math.tau + 1))
        if kind == "water":
            depth += (0, 0.03, 0.06, 0.03)[frame]
            if depth < 0.2:
                return (CLEAR if depth < -0.14 else faint(0x40304C, 0.25) if depth < 0
                        else 0xE8FAFF if depth < 0.08 else 0x74CCE0)
            glints = speckle((x + frame + y * 3) % CELL // 4, y, 5) > 0.96
            return 0x70BCE4 if glints else 0x4A9CD4
        base = {"dirt": DIRT, "sand": SAND, "moss": MOSS}[kind]
        depth += (speckle(x, y // 2) - 0.5) * 0.12
        if depth < 0.07:
            return CLEAR if depth < 0 else blend(base, 0x40502C, 0.25)
        grain = speckle(x // 2, y, corners)
        return blend(base, 0x70482C if grain < 0.03 else 0xFFFFFF, 0.15 * (abs(grain - 0.5) > 0.47))

    return Pixels(CELL, CELL).paint(color)


def indoors() -> dict[str, Pixels]:
    def planks(color: int) -> Pixels:
        return Pixels(CELL, CELL).paint(lambda x, y: blend(color, WOOD[0], (
            0.4 if y % 4 == 3 or x == y // 4 * 11 % 16 else 0.14 * speckle(0, y // 4))))

    def stairs(darkness: float) -> Pixels:
        tile = Pixels(CELL, CELL)
        for step in range(4):
            tile.slab(0, 4 * step, CELL, 4, WOOD).rect(0, 4 * step + 3, CELL, 1, WOOD[0])
            tile.rect(0, 4 * step, CELL, 4, faint(INK, darkness * (4 - step) / 4))
        return tile.rect(0, 0, 2, CELL, WOOD[0]).rect(14, 0, 2, CELL, WOOD[0])

    wall = Pixels(CELL, CELL, PLASTER[2]).slab(0, 0, CELL, 3, WOOD[:3]).slab(0, 13, CELL, 3, WOOD)
    pane = Pixels(CELL, CELL).stamp(wall)
    window(pane, 1, 1)
    flags = Pixels(CELL, CELL)
    for i in range(4):
        flags.slab(i % 2 * 8, i // 2 * 8, 8, 8, (0x7C8098, 0x9498AC + i % 3 * 0x040404, 0xA8ACBC))
    return {
        "planks": planks(0xC8945C), "flags": flags, "wall": wall, "window": pane,
        "masonry": masonry(CELL, CELL, PLASTER), "stairs_up": stairs(0), "stairs_down": stairs(0.9),
        "beam": Pixels(CELL, CELL, 0x46303A).rect(0, 0, 1, CELL, INK).rect(15, 0, 1, CELL, INK)
        .rect(1, 0, 1, CELL, WOOD[1]),
        "parapet": masonry(CELL, CELL, (INK, 0x3C3C54, *STONE[:2])),
        "rug": Pixels(CELL, CELL, RED[1]).paint(
            lambda x, y: BRASS[1] if abs(x - 7.5) + abs(y - 7.5) in (2, 7) else CLEAR),
        "pier": Pixels(CELL, CELL).paint(lambda x, y: WOOD[(3, 2, 2, 0)[y % 4]]),
        "bridge": Pixels(CELL, CELL).paint(lambda x, y: WOOD[(3, 2, 2, 0)[x % 4]]),
    }


@cache
def tiles() -> dict[str, Pixels]:
    named = {f"{kind} {corners}": terrain(kind, corners)
             for kind in ("dirt", "sand", "moss") for corners in range(16)}
    named |= {f"water {corners}" + "'" * frame: terrain("water", corners, frame)
              for frame in range(WAVES) for corners in range(16)}
    named |= {f"{name} {kind}": meadow(color, kind)
              for name, color in (("grass", GRASS), ("turf", MOSS)) for kind in range(8)}
    return named | indoors()


PROPS = props()
SOLID_TILES = ("wall", "window", "masonry", "beam", "parapet", "water 15")


def write_ground(folder: Path) -> None:
    image = sheet(list(tiles().values()), COLUMNS)
    image.save(folder / "ground.png")
    root = tileset("ground", CELL, CELL, COLUMNS * image.height // CELL, COLUMNS)
    add(root, "image", source="ground.png", width=image.width, height=image.height)
    for number, name in enumerate(tiles()):
        corners = int(name[6:]) if name.startswith("water") and name[-1] != "'" else 0
        if not corners and name not in SOLID_TILES:
            continue
        tile = add(root, "tile", id=number)
        if name in SOLID_TILES:
            add_properties(tile, {"solid": True})
        else:
            add_boxes(tile, tuple((bit % 2 * 8, bit // 2 * 8, 8, 8)
                                  for bit in range(4) if corners >> bit & 1))
        if corners:
            animation = add(tile, "animation")
            for frame in range(WAVES):
                add(animation, "frame", tileid=number + 16 * frame, duration=350)
    write(root, folder / "ground.tsx")


def write_props(folder: Path) -> None:
    images = [prop.image for prop in PROPS.values()]
    root = tileset("props", max(image.width for image in images),
                   max(image.height for image in images), len(PROPS), 0)
    root.set("objectalignment", "bottom")
    for number, (name, prop) in enumerate(PROPS.items()):
        prop.image.save(folder / "props" / f"{name}.png")
        tile = add(root, "tile", id=number)
        add(tile, "image", width=prop.image.width, height=prop.image.height,
            source=f"props/{name}.png")
        if prop.solid:
            add_boxes(tile, prop.solid)
    write(root, folder / "props.tsx")


class Map(TiledMap):
    def __init__(self, width: int, height: int, **properties: Value) -> None:
        super().__init__(width, height, {1: "tiles/ground.tsx", FIRST_PROP: "tiles/props.tsx"},
                         properties)

    def cells(self, name: str, tile_at: Callable[[int, int], str],
              **properties: Value) -> xml.Element:
        numbers = {tile: number for number, tile in enumerate(("", *tiles()))}
        return self.tiles(name, lambda x, y: numbers[tile_at(x, y)], properties)

    def meadow(self, kind: str) -> None:
        self.cells(kind, lambda x, y: f"{kind} {int(speckle(x, y) ** 5 * 8)}")

    def terrain(self, kind: str, region: Region) -> None:
        def tile_at(x: int, y: int) -> str:
            corners = sum(region(x + bit % 2, y + bit // 2) << bit for bit in range(4))
            return f"{kind} {corners}" if corners else ""

        self.cells(kind, tile_at)

    def plan(self, name: str, left: int, top: int, text: str, legend: dict[str, str],
             **properties: Value) -> None:
        """Each word of `text` is a row of cells."""
        cells = {(left + x, top + y): legend.get(letter, "")
                 for y, row in enumerate(text.split()) for x, letter in enumerate(row)}
        self.cells(name, lambda x, y: cells.get((x, y), ""), **properties)

    def props(self, name: str, *feet: tuple[float, float]) -> None:
        image = PROPS[name].image
        for x, y in feet:
            self.place(x, y, gid=FIRST_PROP + list(PROPS).index(name), width=image.width,
                       height=image.height)

    def point(self, kind: str, name: str, x: float, y: float, /, **properties: Value) -> None:
        thing = self.place(x, y, name=name, type=kind)
        add_properties(thing, properties)
        add(thing, "point")

    def area(self, kind: str, name: str, box: tuple[float, float, float, float], /,
             **properties: Value) -> xml.Element:
        thing = self.place(box[0], box[1], name=name, type=kind, width=round(box[2] * CELL),
                           height=round(box[3] * CELL))
        add_properties(thing, properties)
        return thing

    def road(self, *points: tuple[float, float]) -> None:
        add(self.place(0, 0, type="road"), "polyline",
            points=" ".join(f"{x * CELL:g},{y * CELL:g}" for x, y in points))
