"""Makes the platformer's pictures, maps and sounds: python3 tools/art/platformer.py

It overwrites the maps, and so any change that was made to them in Tiled.
"""

import math
import xml.etree.ElementTree as xml
from collections.abc import Sequence

import platformer_pictures as art
from picture import EXAMPLES
from pixels import CLEAR, Pixels, blend, sheet, speckle
from synth import Sound, melody, noise, sine, square, together, tone, triangle, write_wav
from tiled import CELL, TiledMap, Value, add, add_boxes, add_properties, tileset, write

ASSETS = EXAMPLES / "platformer" / "assets"
COLUMNS, ROWS = 90, 18

# "#" is ground, and the rest of SURFACES its slopes. "=" is a ledge, "^" spikes, "~" water and "T"
# a tree. The other letters are those of THINGS.
MEADOW = """
    ..........................................................................................
    ..........................................................................................
    ..........................................................................................
    ..........................................................................................
    ..........................ooo.............................................................
    ..........................===.............................................................
    .....................................................oooo.................ooo.............
    ......................ooo.....o.......oo.......T..............F..T................T...G...
    ..............ooTo....===....o.o.............u####..........#######34...........##########
    ............12####d.........................u#####..........#########34.....B...##########
    .T.H..ooo.12#######d.....B........F.T.^^...u######..........##############################
    #############################...##################..........##############################
    #############################...##################..........##############################
    #############################~~~##################~~~~~~~~~~##############################
    #############################~~~##################~~~~~~~~~~##############################
"""
RIDGE = """
    ..........................................................................................
    ..........................................................................................
    ..........................................................................................
    .............................F..T.........................................................
    ...........................#######do.....oo............................................G..
    ...........................########do......................................o....T.12######
    .........................o.#########do................oo.................o....############
    ........o......o...........##########d...^^..T...ooo..==...............o......############
    .........................o.####################..===.......F....B.T...........############
    ...........oo..............####################...........##########..........############
    ..H.T.....####....T..B.....####################...........##########..........############
    #######...####...#######...####################...........##########..........############
    #######...####...#######...####################...........##########..........############
    #######~~~####~~~#######~~~####################~~~~~~~~~~~##########~~~~~~~~~~############
    #######~~~####~~~#######~~~####################~~~~~~~~~~~##########~~~~~~~~~~############
"""

# How far down its cell the ground starts, at the left and at the right.
SURFACES = {"#": (0, 0), "u": (16, 0), "d": (0, 16), "1": (16, 8), "2": (8, 0), "3": (0, 8),
            "4": (8, 16)}
# For each variety of soil, their places and sizes.
PEBBLES = (((11.5, 12, 1.6),), (), ((4, 5, 1.2),), ((7.5, 8, 3.8), (12.5, 11, 1.6)), (),
           ((4.5, 11.5, 2.4), (11, 3, 1.2)), ())
# The numbers of tiles in a map. Those of the ground follow the others of its tileset.
LEDGE, SPIKES, DEPTHS, WAVES, PLANTS, GROUND = 1, 2, 3, 4, 8, 12
CAST, FLAGS, DEN, TREE = 201, 301, 401, 501
# Each one's tile, width and height.
THINGS = {"H": (CAST, 16, 16), "o": (CAST + 8, 16, 16), "B": (CAST + 12, 16, 16),
          "F": (FLAGS, 16, 32), "G": (DEN, 48, 40), "T": (TREE, 48, 64)}
# The part of its tile that each one collides with, where that is not all of it.
BODIES = {"H": (4, 0, 8, 16), "B": (2, 6, 12, 10)}

Line = tuple[float, float, float, float]


class Plan:
    def __init__(self, text: str) -> None:
        self.rows = (["." * COLUMNS] * ROWS + text.split())[-ROWS:]

    def letter(self, x: int, y: int) -> str:
        return self.rows[min(max(y, 0), ROWS - 1)][min(max(x, 0), COLUMNS - 1)]

    def find(self, letters: str) -> list[tuple[int, int]]:
        return [(x, y) for x in range(COLUMNS) for y in range(ROWS) if self.letter(x, y) in letters]

    def is_ground(self, x: int, y: int) -> bool:
        left, right = SURFACES.get(self.letter(x // CELL, y // CELL), (CELL, CELL))
        return y % CELL + 0.5 >= left + (right - left) * (x % CELL + 0.5) / CELL

    def around(self, x: int, y: int) -> str:
        """All that a tile of ground's look depends on, with its own letter first."""
        near = (self.letter(x + dx, y + dy) for dx, dy in ((0, 0), (0, -1), (-1, 0), (1, 0)))
        kind = "".join(letter if letter in SURFACES else "." for letter in near)
        return kind + str(int(speckle(x, y) * len(PEBBLES)) if kind == "####" else 0)

    def ground_tile(self, column: int, row: int, season: art.Season) -> Pixels:
        pebbles = PEBBLES[int(self.around(column, row)[-1])]

        def color(u: int, v: int) -> int:
            x, y = column * CELL + u, row * CELL + v
            if not self.is_ground(x, y):
                return CLEAR
            depth = next((i for i in range(9) if not self.is_ground(x, y - i - 1)), 9)
            fringe = 5 + round(1.2 * math.sin(u * math.pi / 4))
            if depth <= fringe:
                return season.turf[0 if depth == fringe else 3 if depth < 1 else 2 - (depth > 2)]
            if depth <= fringe + 2 or not (self.is_ground(x - 1, y) and self.is_ground(x + 1, y)):
                return season.soil[0]
            for cx, cy, radius in pebbles:
                if math.hypot(u - cx, (v - cy) * 1.3) < radius:
                    return season.soil[3 if u + 2 * v < cx + 2 * cy - radius else 2]
                if math.hypot(u - cx, (v - 1 - cy) * 1.3) < radius:
                    return blend(season.soil[0], season.soil[1], 0.4)
            seam = (v + round(1.2 * math.sin(u * math.pi / 8))) % 8 < 3
            return blend(season.soil[1], season.soil[0], 0.18 * seam)

        return Pixels(CELL, CELL).paint(color)


def write_sheet(name: str, image: Pixels, width: int, height: int) -> xml.Element:
    """Gives the tileset of that image, to be filled in and written."""
    image.save(ASSETS / f"{name}.png")
    columns, file = image.width // width, name.split("/")[-1]
    root = tileset(file, width, height, columns * image.height // height, columns)
    add(root, "image", source=f"{file}.png", width=image.width, height=image.height)
    return root


def write_things() -> None:
    flags = sheet([art.flag(phase) for phase in (None, 0, 1, 2, 3)], 5)
    for name, image, kinds in (("cast", art.cast(), {"H": "Hero", "o": "Coin", "B": "Beetle"}),
                               ("flags", flags, {"F": "Flag"}), ("den", art.den(), {"G": "Goal"})):
        first, width, height = THINGS[next(iter(kinds))]
        root = write_sheet(name, image, width, height)
        for letter, kind in kinds.items():
            tile = add(root, "tile", id=THINGS[letter][0] - first, type=kind)
            add_properties(tile, {"range": 28} if kind == "Beetle" else {})
            if letter in BODIES:
                add_boxes(tile, (BODIES[letter],))
        write(root, ASSETS / f"{name}.tsx")
    art.lift().save(ASSETS / "lift.png")
    art.plank(12, 12).rect(2, 2, 8, 7, art.WOOD[1]).save(ASSETS / "button.png")


def write_ground(name: str, season: art.Season) -> list[str]:
    """Both levels' tilesets have the same tiles. Gives what lies around each one of ground."""
    places = {plan.around(x, y): (plan, x, y) for plan in (Plan(MEADOW), Plan(RIDGE))
              for x, y in plan.find("".join(SURFACES))}
    kinds = sorted(places)
    tiles = [art.ledge(), art.spikes(), *(art.water(season, phase) for phase in (None, 0, 1, 2, 3)),
             *art.plants(season),
             *(plan.ground_tile(x, y, season) for plan, x, y in map(places.__getitem__, kinds))]
    root = write_sheet(f"{name}/ground", sheet(tiles, 8), CELL, CELL)
    for number, box in ((LEDGE, (0, 0, 16, 6)), (SPIKES, (2, 9, 12, 7)), (WAVES, (0, 10, 16, 6))):
        tile = add(root, "tile", id=number - 1)
        add_properties(tile, {"one_way": True} if number == LEDGE else {})
        add_boxes(tile, (box,))
    animation = add(tile, "animation")
    for phase in range(4):
        add(animation, "frame", tileid=WAVES - 1 + phase, duration=180)
    for number, kind in enumerate(kinds, GROUND):
        tile = add(root, "tile", id=number - 1)
        left, right = SURFACES[kind[0]]
        if left == right:
            add_properties(tile, {"solid": True})
            continue
        corners = dict.fromkeys(((0, left), (CELL, right), (CELL, CELL), (0, CELL)))
        add(add(add(tile, "objectgroup", draworder="index"), "object", id=1, x=0, y=0), "polygon",
            points=" ".join(f"{x},{y}" for x, y in corners))
    write(root, ASSETS / name / "ground.tsx")
    write(write_sheet(f"{name}/tree", art.tree(season), 48, 64), ASSETS / name / "tree.tsx")
    return kinds


def add_distance(level: TiledMap, name: str, season: art.Season) -> None:
    group = level.layer("group", "distance", {})
    for part, (parallax, image) in art.distance(season).items():
        image.save(ASSETS / name / f"{part}.png")
        level.layers += 1
        layer = add(group, "imagelayer", id=level.layers, name=part, parallaxx=parallax, repeatx=1)
        add(layer, "image", source=f"{name}/{part}.png", width=image.width, height=image.height)


def write_level(name: str, plan: Plan, season: art.Season, lifts: Sequence[Line],
                following: str) -> None:
    def place(layer: str, letters: str) -> None:
        level.objects(layer)
        for x, y in plan.find(letters):
            number, width, height = THINGS[plan.letter(x, y)]
            thing = level.place(x + 0.5 - width / CELL / 2, y + 1, gid=number, width=width,
                                height=height)
            properties: dict[str, Value] = {"next": following} if number == DEN else {}
            add_properties(thing, properties)

    def ground(x: int, y: int) -> int:
        letter = plan.letter(x, y)
        if letter in SURFACES:
            return GROUND + kinds.index(plan.around(x, y))
        if letter in ".o" and plan.letter(x, y + 1) == "#" and speckle(x, y) > 0.4:
            return PLANTS + int(speckle(y, x) ** 0.6 * 4)
        return LEDGE if letter == "=" else 0

    def hazard(x: int, y: int) -> int:
        water = DEPTHS if plan.letter(x, y - 1) == "~" else WAVES
        return {"^": SPIKES, "~": water}.get(plan.letter(x, y), 0)

    kinds = write_ground(name, season)
    level = TiledMap(COLUMNS, ROWS, {1: f"{name}/ground.tsx", CAST: "cast.tsx", FLAGS: "flags.tsx",
                                     DEN: "den.tsx", TREE: f"{name}/tree.tsx"}, {"open": "top"})
    add_distance(level, name, season)
    place("trees", "T")
    level.tiles("ground", ground, {})
    level.tiles("hazards", hazard, {"solid": False})
    place("things", "oBFG")
    place("hero", "H")
    level.objects("lifts")
    for x, y, across, down in lifts:
        lift = level.place(x, y + 0.25, type="Lift")
        add_properties(lift, {"seconds": 2.5})
        add(lift, "polyline", points=f"0,0 {across * CELL:g},{down * CELL:g}")
    level.save(ASSETS / f"{name}.tmx")


def tune() -> Sound:
    lead = [72, 0, 76, 79, 0, 76, 79, 81, 79, 0, 76, 72, 74, 76, 74, 0,
            69, 0, 72, 77, 0, 76, 77, 81, 79, 0, 74, 71, 74, 0, 0, 0,
            72, 0, 76, 79, 0, 76, 79, 84, 81, 0, 79, 76, 72, 74, 76, 0,
            77, 81, 0, 77, 74, 79, 0, 71, 72, 0, 67, 0, 72, 0, 0, 0]
    roots = (48, 48, 45, 43, 41, 41, 43, 43, 48, 48, 45, 45, 41, 43, 48, 48)
    bass = [note for root in roots for note in (root, root + 7)]
    step = 0.16
    return together([(0, melody(square, lead, step, 0.13)),
                     (0, melody(triangle, bass, 2 * step, 0.3)),
                     *((step * i, noise(0.9, 0.04, 0.06)) for i in range(2, len(lead), 4))])


def sounds() -> dict[str, Sound]:
    return {
        "tune": tune(),
        "jump": tone(square, 260, 620, 0.16, 0.18),
        "coin": together([(0, tone(sine, 988, 988, 0.07, 0.3)),
                          (0.06, tone(sine, 1319, 1319, 0.25, 0.3))]),
        "stomp": together([(0, noise(0.3, 0.1, 0.3)), (0, tone(triangle, 340, 90, 0.16))]),
        "hurt": together([(0, noise(0.5, 0.2, 0.2)), (0, tone(square, 440, 70, 0.45, 0.25))]),
        "flag": melody(triangle, [72, 76, 79], 0.08, 0.4),
        "goal": melody(square, [72, 76, 79, 84, 0, 79, 84], 0.1, 0.2),
    }


def main() -> None:
    write_things()
    write_level("meadow", Plan(MEADOW), art.SUMMER, [(51.5, 11, 7, 0)], "ridge")
    write_level("ridge", Plan(RIDGE), art.WINTER,
                [(25.5, 14.5, 0, -7.75), (69.5, 12.25, 7, -3.5)], "ending")
    for name, sound in sounds().items():
        write_wav(ASSETS / f"{name}.wav", sound)


if __name__ == "__main__":
    main()
