#include "support/maps.h"

#include <string.h>

const char *map_folder = "assets";

void write_asset(const char *path, const char *text) {
    write_bytes(format_text("%s/%s", map_folder, path), text, strlen(text));
}

uint32_t tile_pixel(int x, int y) {
    return (uint32_t)(x / 16 + 1) * 50 << 24 | (x % 16 < 8 ? 0u : 0xff0000u) |
           (y < 8 ? 0u : 0xff00u) | 0xff;
}

const char *property_xml(const char *name, const char *type, const char *value) {
    return format_text("<properties><property name='%s' type='%s' value='%s'/></properties>", name,
                       type, value);
}

void write_level(const char *attributes, int width, int height, const char *body) {
    write_image(format_text("%s/tiles.png", map_folder), 64, 16, tile_pixel);
    write_asset(
        "level.tmx",
        format_text("<map %s width='%d' height='%d' tilewidth='16' tileheight='16'>\n"
                    "<tileset firstgid='1' name='land' tilewidth='16' tileheight='16'>"
                    "<image source='tiles.png'/><tile id='1'>%s</tile>"
                    "<tile id='2'><objectgroup><object width='8' height='16'/></objectgroup></tile>"
                    "<tile id='3'><animation><frame tileid='0' duration='100'/>"
                    "<frame tileid='1' duration='100'/></animation></tile></tileset>\n%s</map>",
                    attributes, width, height, property_xml("solid", "bool", "true"), body));
}

const char *plan_layer(const char *rows, const char *inside) {
    static const char legend[] = " .#[";
    char *numbers = calloc(strlen(rows) * 2 + 1, 1), *next = numbers;
    for (; *rows; rows++) {
        if (*rows == '/') continue;
        *next++ = (char)('0' + (strchr(legend, *rows) - legend));
        *next++ = ',';
    }
    const char *layer =
        format_text("<layer name='plan'>%s<data encoding='csv'>%s</data></layer>", inside, numbers);
    free(numbers);
    return layer;
}

void write_plan(const char *attributes, const char *rows, const char *more) {
    int width = (int)strcspn(rows, "/"), height = ((int)strlen(rows) + 1) / (width + 1);
    write_level(attributes, width, height, format_text("%s%s", plan_layer(rows, ""), more));
}
