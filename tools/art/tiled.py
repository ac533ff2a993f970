"""Writes maps and tilesets as Tiled saves them, for the examples. Standard library only."""

import xml.etree.ElementTree as xml
from collections.abc import Callable
from pathlib import Path

CELL = 16

Value = str | int | float | bool


def add(parent: xml.Element, tag: str, /, **attributes: object) -> xml.Element:
    return xml.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_properties(parent: xml.Element, properties: dict[str, Value]) -> None:
    holder = add(parent, "properties") if properties else parent
    for name, value in sorted(properties.items()):
        if not isinstance(value, str):
            add(holder, "property", name=name, type=type(value).__name__, value=str(value).lower())
        elif "\n" in value:
            add(holder, "property", name=name).text = value
        else:
            add(holder, "property", name=name, value=value)


def add_boxes(tile: xml.Element, boxes: tuple[tuple[int, int, int, int], ...]) -> None:
    group = add(tile, "objectgroup", draworder="index")
    for number, (x, y, width, height) in enumerate(boxes, 1):
        add(group, "object", id=number, x=x, y=y, width=width, height=height)


def write(root: xml.Element, path: Path) -> None:
    xml.indent(root, " ")
    text = xml.tostring(root, encoding="unicode")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n', encoding="utf-8")


def tileset(name: str, width: int, height: int, count: int, columns: int) -> xml.Element:
    return add(xml.Element(""), "tileset", version="1.8", name=name, tilewidth=width,
               tileheight=height, tilecount=count, columns=columns)


class TiledMap:
    """Positions are in cells. Objects go into the layer that was last begun with `objects`."""

    def __init__(self, width: int, height: int, tilesets: dict[int, str],
                 properties: dict[str, Value]) -> None:
        self.width, self.height, self.layers, self.count = width, height, 0, 0
        self.root = add(xml.Element(""), "map", version="1.8", orientation="orthogonal",
                        renderorder="right-down", width=width, height=height, tilewidth=CELL,
                        tileheight=CELL, infinite=0)
        add_properties(self.root, properties)
        for first, source in tilesets.items():
            add(self.root, "tileset", firstgid=first, source=source)
        self.current = self.root

    def layer(self, tag: str, name: str, properties: dict[str, Value]) -> xml.Element:
        self.layers += 1
        layer = add(self.root, tag, id=self.layers, name=name)
        add_properties(layer, properties)
        return layer

    def tiles(self, name: str, number_at: Callable[[int, int], int],
              properties: dict[str, Value]) -> xml.Element:
        layer = self.layer("layer", name, properties)
        layer.attrib |= {"width": str(self.width), "height": str(self.height)}
        rows = (",".join(str(number_at(x, y)) for x in range(self.width))
                for y in range(self.height))
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
        return layer

    def objects(self, name: str, **properties: Value) -> None:
        self.current = self.layer("objectgroup", name, properties)

    def place(self, x: float, y: float, **attributes: object) -> xml.Element:
        self.count += 1
        return add(self.current, "object", id=self.count, **attributes, x=round(x * CELL),
                   y=round(y * CELL))

    def save(self, path: Path) -> None:
        self.root.attrib |= {"nextlayerid": str(self.layers + 1),
                             "nextobjectid": str(self.count + 1)}
        write(self.root, path)
