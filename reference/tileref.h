/* libtileref: where a pixel lives in a tiled surface, and copies to and from that layout.
 *
 * Functions return errors; none aborts, prints or allocates. Names carry units: _B is bytes and
 * _el is elements (pixels). */
#ifndef TILEREF_H
#define TILEREF_H

#include <stddef.h>
#include <stdint.h>

enum tileref_status {
    TILEREF_OK,
    TILEREF_UNKNOWN_LAYOUT,
    TILEREF_BAD_ELEMENT_SIZE,
    TILEREF_EMPTY,
    TILEREF_BAD_PITCH,
    TILEREF_TOO_LARGE,
};

/* A phrase that says what the status means. */
const char *tileref_status_text(enum tileref_status status);

/* A layout is the order of the address bits inside one tile. Tiles follow in row-major order. */
struct tileref_layout {
    const char *name;
    /* Highest first. yN is bit N of the row, and xN of the column in bytes. A layout whose tiles
     * are counted in pixels has pN, bit N of the column in elements, above the element's own bytes.
     */
    const char *bits;
    const char *summary;
};

/* The layouts in turn, and NULL after the last. */
const struct tileref_layout *tileref_layout_at(size_t index);

/* One tile of a layout, for one element size. A linear tile is a single element. */
struct tileref_tile {
    uint32_t x_mask; /* address bits that the byte column fills, lowest first */
    uint32_t y_mask; /* address bits that the row fills, lowest first */
    uint32_t width_B;
    uint32_t rows;
    uint32_t size_B;
};

struct tileref_surface_request {
    const char *layout;
    uint32_t element_B; /* 1, 2, 4, 8 or 16 */
    uint32_t width_el;
    uint32_t height_el;
    uint64_t pitch_B; /* 0 for the smallest that fits */
};

struct tileref_surface {
    struct tileref_tile tile;
    uint32_t element_B;
    uint32_t width_el;
    uint32_t height_el;
    uint64_t pitch_B;
    uint64_t size_B; /* whole tiles and nothing more */
};

/* Computes a surface's geometry. On an error *surface is left as it was. */
enum tileref_status tileref_surface_init(struct tileref_surface *surface,
                                         const struct tileref_surface_request *request);

/* The byte offset of an element, which must lie inside the surface or its padding. */
uint64_t tileref_offset(const struct tileref_surface *surface, uint32_t x_el, uint32_t y_el);

/* Copies linear rows into `tiled`, which holds surface->size_B bytes. Padding becomes zero. */
void tileref_tile(const struct tileref_surface *surface, void *tiled, const void *linear,
                  size_t linear_pitch_B);

/* Copies a tiled surface into linear rows. Bytes between the rows are left alone. */
void tileref_detile(const struct tileref_surface *surface, void *linear, size_t linear_pitch_B,
                    const void *tiled);

#endif
