#include "layout.h"

#include <string.h>

static const struct tileref_layout layouts[] = {
    {"linear", "", "rows one after another"},
    {"x", "y2 y1 y0 x8 x7 x6 x5 x4 x3 x2 x1 x0", "Intel X: 512 B x 8 rows, row-major inside"},
    {"y", "x6 x5 x4 y4 y3 y2 y1 y0 x3 x2 x1 x0", "Intel Y: 128 B x 32 rows, in 16 B columns"},
    {"tile4", "y4 y3 x6 y2 x5 x4 y1 y0 x3 x2 x1 x0",
     "Intel Tile4: 128 B x 32 rows, in blocks of 64 B x 8 rows"},
    {"block2", "y0 p0", "2x2 pixels, row-major inside"},
    {"block4", "y1 y0 p1 p0", "4x4 pixels, row-major inside"},
    {"block8", "y2 y1 y0 p2 p1 p0", "8x8 pixels, row-major inside"},
    {"block16", "y3 y2 y1 y0 p3 p2 p1 p0", "16x16 pixels, row-major inside"},
    {"block32", "y4 y3 y2 y1 y0 p4 p3 p2 p1 p0", "32x32 pixels, row-major inside"},
    {"block64", "y5 y4 y3 y2 y1 y0 p5 p4 p3 p2 p1 p0", "64x64 pixels, row-major inside"},
    {"block128", "y6 y5 y4 y3 y2 y1 y0 p6 p5 p4 p3 p2 p1 p0", "128x128 pixels, row-major inside"},
    {"block256", "y7 y6 y5 y4 y3 y2 y1 y0 p7 p6 p5 p4 p3 p2 p1 p0",
     "256x256 pixels, row-major inside"},

};

const struct tileref_layout *tileref_layout_at(size_t index)
{
    return index < sizeof layouts / sizeof *layouts ? &layouts[index] : NULL;
}

/* Each coordinate's bits appear in their own order, so the letters alone give the masks. */
static struct tileref_tile tile_from_bits(const char *bits, uint32_t element_B)
{
    struct tileref_tile tile = {0};
    for (const char *letter = bits; *letter; letter++) {
        if (strchr("xpy", *letter)) {
            tile.x_mask = tile.x_mask << 1 | (*letter != 'y');
            tile.y_mask = tile.y_mask << 1 | (*letter == 'y');
        }
    }
    if (strchr(bits, 'p')) {
        tile.x_mask *= element_B;
        tile.y_mask *= element_B;
    }
    /* An element's bytes stay together, even in a row that names no bits. */
    tile.x_mask |= element_B - 1;
    tile.width_B = 1U << __builtin_popcount(tile.x_mask);
    tile.rows = 1U << __builtin_popcount(tile.y_mask);
    tile.size_B = tile.width_B * tile.rows;
    return tile;
}

enum tileref_status tileref_find_tile(const char *layout, uint32_t element_B,
                                      struct tileref_tile *tile)
{
    if (element_B > 16 || __builtin_popcount(element_B) != 1)
        return TILEREF_BAD_ELEMENT_SIZE;
    for (size_t i = 0; layout && tileref_layout_at(i); i++) {
        if (strcmp(layouts[i].name, layout) == 0) {
            *tile = tile_from_bits(layouts[i].bits, element_B);
            return TILEREF_OK;
        }
    }
    return TILEREF_UNKNOWN_LAYOUT;
}
