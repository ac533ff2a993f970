"""Quest's places, and the story that their people tell."""

import math

from picture import Point, Shape, circle, line, union
from pixels import speckle
from quest_tiled import Map
from tiled import add

INDOORS = {"#": "beam", "=": "wall", "o": "window", ".": "planks", "r": "rug", "^": "stairs_up",
           "v": "stairs_down", "%": "parapet", "m": "masonry", ",": "flags"}


def trail(*points: Point, radius: float = 1.1) -> Shape:
    return union(*(line(a, b, radius) for a, b in zip(points, points[1:])))


def plant(place: Map, kinds: tuple[str, ...], clearing: Shape, gap: float = 1.7) -> None:
    """Fills all but the clearing with trees, and begins the layer of objects."""
    place.cells("thicket", lambda x, y: "turf 0" if clearing(x + 0.5, y + 0.5) > 0.6 else "",
                solid=True).set("visible", "0")
    place.objects("outdoors")
    for row in range(int(place.height / gap) + 3):
        for column in range(int(place.width / gap) + 2):
            x = (column - row % 2 / 2 + speckle(column, row) * 0.4) * gap
            y = (row + speckle(row, column) * 0.4) * gap
            if clearing(x, y) > 0:
                place.props(kinds[int(speckle(column, row, 1) * len(kinds))], (x, y))


def scatter(place: Map, kind: str, name: str, *points: Point) -> None:
    for x, y in points:
        place.point(kind, name, x, y)


def inn(place: Map) -> None:
    place.plan("inn", 14, 4, """#=o====o==^# #.........^# #..........# #...rrr....# #...rrr....#
               #...rrr....# #..........# #..........# ----...----- ----...-----""", INDOORS,
               building="inn")
    place.objects("inn furniture", building="inn")
    place.props("inn_front", (20, 14))
    place.props("hearth", (19.2, 6.25))
    place.props("shelf", (22.9, 6))
    place.props("table", (23.3, 9.4), (16.3, 10.6))
    place.props("barrel", (15.6, 6), (24.4, 11.8), (23.5, 11.9))
    place.area("stairs", "", (24, 4, 1, 2), to=1)
    place.point(
        "QuestPerson", "tobin", 17.2, 7, title="Tobin, the cook", gives="pie",
        says="Orrin has the key? He won't open his door for anyone. Not empty-handed.\n"
             "Take this bramble pie. And help yourself to the lamp oil: it's up the stairs.",
        later="The oil is upstairs, past the beds. Mind you bring my dish back!")
    place.plan("upstairs", 14, 4, """#=o==o==o==# #.........v# #..........# #..........#
               #..rrrrrr..# #..rrrrrr..# #..........# #..........#""", INDOORS,
               building="inn", level=1)
    place.objects("bedroom", building="inn", level=1)
    place.props("bed", (17.5, 7), (19.5, 7), (21.5, 7))
    place.props("barrel", (15.6, 11.8), (16.5, 11.9))
    place.props("table", (21, 11.9))
    place.area("", "front wall", (14, 12, 12, 1), solid=True)
    place.area("stairs", "", (24, 5, 1, 1), to=0)
    place.point("QuestPickup", "oil", 15.8, 8.6)
    place.point("QuestPickup", "pearl", 24, 11.2)
    place.objects("inn roof", building="inn", roof=True)
    place.props("inn_roof", (20, 12))


def village() -> Map:
    place = Map(40, 28, music="village")
    roads = union(trail((19.5, 14), (19.5, 19), (30, 19), (41, 20)), circle(20, 19, 3.7),
                  trail((8, 14), (9, 18), (20, 19)), trail((32, 13), (31, 19)))
    place.meadow("grass")
    place.terrain("dirt", lambda x, y: roads(x, y) < 0)
    place.terrain("water", lambda x, y: math.hypot((x - 9.5) / 1.6, y - 22.5) < 2.4)
    plant(place, ("oak", "oak", "pine"), union(
        lambda x, y: max(abs(x - 20) - 17.5, 4.5 - y, y - 27.5),
        trail((30, 20.5), (44, 21), radius=3)))
    place.props("blue_cottage", (8, 14))
    place.props("thatched_cottage", (32, 13))
    place.props("well", (22.4, 18.2))
    place.props("cherry", (12.6, 11), (27.6, 10), (15, 24), (34.5, 17))
    place.props("lamp", (17, 16.4), (28, 17.4), (12, 17.2))
    place.props("bush", (15, 15), (24.8, 15), (4.2, 15), (35.8, 13.6), (4.5, 20), (20, 26))
    place.props("barrel", (26.7, 13.8), (11.8, 14))
    place.props("rock", (12.6, 21.4), (4.4, 25.4))
    place.props("fence", *((x + 0.5, 22.4) for x in range(25, 33) if x not in (28, 29)))
    place.props("oak", (6, 7.4), (34, 7))
    place.point("", "start", 19.5, 19.5)
    place.point("QuestSignpost", "", 36, 18.8)
    place.point(
        "QuestPerson", "maren", 20.5, 17.2, title="Maren, the harbourmaster", reveals="coast",
        says="There you are! The storm blew out the lighthouse, and the Petrel is due tonight.\n"
             "You'll need oil from the inn, and a flame that no wind can snuff. Try Whisperwood.\n"
             "Old Orrin lives there too, and he kept the key. I've marked Gull Point on your map.",
        later="Oil, a flame and Orrin's key. Then on to Gull Point, before the Petrel finds the "
              "rocks!")
    place.point("QuestPerson", "pip", 14.4, 20.6, title="Pip",
                says="The storm blew pearls all over the island. Nine of them! I counted.\n"
                     "One went right in at the inn's top window.",
                later="Three here, three in the wood, three by the sea. I bet you can't find all.")
    scatter(place, "QuestCritter", "hen", (27, 24), (30, 23.5), (31, 25), (24, 21))
    scatter(place, "QuestPickup", "pearl", (31.6, 24), (4, 17.6))
    inn(place)
    return place


def forest() -> Map:
    def around(turns: float, radius: float) -> Point:
        return 33 + radius * math.cos(turns * math.tau), 11.5 + radius * math.sin(turns * math.tau)

    place = Map(44, 30, music="forest")
    path = union(trail((-1, 23), (8, 23), (13, 19), (12, 12)),
                 trail((13, 19), (20, 20), (26, 20), (29, 16)))
    brook = trail((23, -1), (23, 8), (21.5, 13), (22, 22), (23.5, 31), radius=1.6)
    place.meadow("turf")
    place.terrain("dirt", lambda x, y: path(x, y) < 0)
    place.terrain("water", lambda x, y: brook(x, y) < 0 and y != 20)
    place.plan("bridge", 20, 19, "pppp pppp", {"p": "bridge"})
    plant(place, ("pine", "pine", "oak"), union(
        lambda x, y: path(x, y - 1) - 2, circle(12, 12, 6), circle(33, 11.8, 7.4),
        trail((27, 20), (33, 25), (37, 25), radius=2.8), trail((12, 21), (15, 26.5), radius=2.6),
        lambda x, y: brook(x, y) - 0.8))
    place.props("thatched_cottage", (12, 11.5))
    place.props("menhir", *(around(turn / 8, 5.3) for turn in range(8) if turn != 3))
    place.props("toadstool", *(around(turn / 9, 2.6) for turn in range(9)))
    place.props("toadstool", (8, 15), (8.8, 15.6), (16.4, 17.4), (5, 21.4), (28, 22), (35, 24),
                (26, 17), (13.5, 25))
    place.props("rock", (16, 14.5), (31, 25.5))
    place.props("barrel", (15.7, 11.6))
    place.props("fence", *((x + 0.5, y) for x in range(20, 24) for y in (19.4, 21.2)))
    place.props("lamp", (10, 13.4))
    place.point("", "start", 5, 23)
    place.point("QuestSignpost", "", 2.5, 22)
    place.point(
        "QuestPerson", "orrin", 13.6, 13, title="Orrin, the old keeper", wants="pie", gives="key",
        reveals="coast",
        asks="The key? Forty years I climbed those stairs, and did anyone bring me so much as a "
             "pie?\nThey did not. Good day.",
        says="Is that... bramble? Oh, go on, then. Here's the key.\n"
             "For a flame, cross the brook. Keep after the wisp in the stones, and it will tire.",
        later="Mmf. The wisp. Over the brook. Mmf.")
    add(place.area("QuestWisp", "", (29, 7, 8, 8)), "ellipse")
    scatter(place, "QuestCritter", "rabbit", (10, 17), (28, 20), (34, 25))
    scatter(place, "QuestPickup", "pearl", (7.6, 12.4), (15, 25.6), (37, 24.4))
    return place


def lighthouse(place: Map) -> None:
    place.plan("lighthouse", 25, 6, """%mmmm^% %,,,,^% %,,,,,% %,,,,,% %,,,,,% %,,,,,% --,,,--
               --,,,--""", INDOORS, building="lighthouse")
    place.objects("store", building="lighthouse")
    place.props("tower_front", (28.5, 14))
    place.props("shelf", (27, 8))
    place.props("barrel", (26.5, 11.8), (30.5, 11.8))
    place.area("stairs", "", (30, 6, 1, 2), to=1)
    place.area("QuestDoor", "lighthouse door", (27.875, 13.75, 1.25, 0.25), needs="key",
               hint="A note is nailed to it: \"Retired. Key at my cottage in Whisperwood. Orrin.\"")
    place.plan("lamp room", 25, 6, "%mooom% %....v% %.....% %.....% %.....% %.....%", INDOORS,
               building="lighthouse", level=1)
    place.objects("lamp", building="lighthouse", level=1)
    place.area("", "front wall", (25, 12, 7, 1), solid=True)
    place.area("stairs", "", (30, 7, 1, 1), to=0)
    place.point("QuestLantern", "", 28, 9.6)
    place.objects("tower", building="lighthouse", roof=True)
    place.props("tower_roof", (28.5, 12))


def coast() -> Map:
    place = Map(40, 28, music="sea")
    land = union(trail((-2, 14), (10, 15), radius=8), trail((10, 15), (20, 17), radius=4.6),
                 circle(28.5, 12, 8.6))

    def shore(x: float, y: float) -> float:
        return land(x, y) + 0.5 * math.sin(x * 0.8) * math.cos(y * 0.6)

    path = trail((-1, 15), (10, 15), (19, 17), (28, 17), (28.5, 14))
    place.meadow("grass")
    place.terrain("dirt", lambda x, y: path(x, y) < 0)
    place.terrain("sand", lambda x, y: shore(x, y) > -2.6)
    place.terrain("water", lambda x, y: shore(x, y) > 0 and not (x == 9 and 15 < y < 26))
    place.plan("pier", 8, 21, "pp pp pp pp pp", {"p": "pier"})
    place.objects("outdoors")
    place.props("pine", (1, 12), (3, 10.8), (5.2, 11.6), (23.6, 11), (33.4, 12))
    place.props("rock", (14, 11), (22, 20.6), (34.6, 16), (18, 7), (37.6, 22), (15, 25), (2, 21))
    place.props("bush", (9, 12), (24, 14.6), (32.8, 14.6), (3, 18.4))
    place.props("boat", (12.6, 20.6))
    place.props("barrel", (6.6, 21))
    place.props("lamp", (25, 16), (31, 16.4))
    place.point("", "start", 5, 15)
    place.point("QuestSignpost", "", 2.5, 14)
    place.point("QuestPerson", "nessa", 16, 14.8, title="Nessa, the fisher",
                says="See that sail? That's the Petrel, and my brother's aboard.\n"
                     "The lantern is at the top of the stairs. Please hurry.",
                later="I'll keep watching her. You see to the light.")
    scatter(place, "QuestCritter", "crab", (5, 21), (19, 20.4), (31, 19.4), (11, 8.6))
    scatter(place, "QuestPickup", "pearl", (9, 25), (8, 8.4), (35, 13.6))
    lighthouse(place)
    return place


def world() -> Map:
    place = Map(40, 23)
    land = union(trail((10, 14), (19, 9), radius=6.8), trail((19, 13), (28, 16), radius=4.2),
                 trail((28, 16), (33, 13), radius=3.6))

    def shore(x: float, y: float) -> float:
        return land(x, y) + 0.7 * math.sin(x * 0.9) * math.cos(y * 0.7)

    place.meadow("grass")
    place.terrain("moss", lambda x, y: circle(20, 7.5, 4)(x, y) < 0)
    place.terrain("sand", lambda x, y: shore(x, y) > -1.3)
    place.terrain("water", lambda x, y: shore(x, y) > 0)
    place.objects("scenery")
    place.props("peak", (10.5, 10.4), (13, 8.8), (13.2, 11))
    place.props("pine", (17, 6.4), (18.6, 5.6), (20.4, 5.8), (22, 6), (23.4, 7.2), (24, 9.4),
                (16.4, 8.4))
    place.props("oak", (19, 15.6), (24.6, 18.6))
    place.props("house", (7, 14.4), (9, 13.6), (11, 14.2))
    place.props("tower", (33.8, 12.6))
    place.props("rock", (36.6, 18), (30, 7), (3, 6))
    place.objects("places")
    place.point("place", "village", 9.5, 15.5, title="Saltmere", known=True)
    place.point("place", "forest", 20, 8.5, title="Whisperwood", known=True)
    place.point("place", "coast", 32.5, 13.5, title="Gull Point")
    place.road((9.5, 15.5), (13, 15), (15.5, 12.5), (16.5, 9.5), (20, 8.5))
    place.road((20, 8.5), (23, 10), (23.5, 13), (26, 15.5), (29, 15), (30.5, 13.5), (32.5, 13.5))
    return place
