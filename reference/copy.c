/* Tile and detile: one loop for both directions and every layout. */
#include "tileref.h"

#include <stdbool.h>
#include <string.h>

enum {
    THREADED_FROM_B = 1 << 20,
    COLUMN_B = 16, /* the run of Y and Tile4, worth a copy of constant size */
};

/* A run is as much of a row as lies together in the tiled surface. */
static size_t run_length_B(const struct tileref_surface *surface)
{
    const uint32_t y_mask = surface->tile.y_mask;
    return y_mask ? y_mask & (0U - y_mask) : surface->pitch_B;
}

static inline void copy_row(const struct tileref_surface *surface, uint8_t *to, const uint8_t *from,
                            size_t run_B, bool to_tiled)
{
    /* Adding the complement of a mask carries across its gaps, so (offset - mask) & mask steps
     * through the values that have only the mask's bits: here, the runs of one row. The bits
     * above the tile count tiles, which makes them part of x as well. */
    const size_t run_mask = ~(size_t)surface->tile.y_mask & ~(run_B - 1);
    const size_t row_B = (size_t)surface->width_el * surface->element_B;
    size_t tiled_B = 0;
    size_t x_B = 0;
    for (; x_B + run_B < row_B; x_B += run_B) {
        memcpy(to + (to_tiled ? tiled_B : x_B), from + (to_tiled ? x_B : tiled_B), run_B);
        tiled_B = (tiled_B - run_mask) & run_mask;
    }
    memcpy(to + (to_tiled ? tiled_B : x_B), from + (to_tiled ? x_B : tiled_B), row_B - x_B);
}

/* A band is one row of tiles. */
static void copy_band(const struct tileref_surface *surface, uint8_t *to, const uint8_t *from,
                      size_t linear_pitch_B, uint32_t top, bool to_tiled)
{
    const uint32_t rows_left = surface->height_el - top;
    const uint32_t rows = rows_left < surface->tile.rows ? rows_left : surface->tile.rows;
    const bool padded = rows < surface->tile.rows ||
                        (uint64_t)surface->width_el * surface->element_B < surface->pitch_B;
    if (to_tiled && padded)
        memset(to + top * surface->pitch_B, 0, surface->pitch_B * surface->tile.rows);

    const size_t run_B = run_length_B(surface);
    for (uint32_t y = top; y < top + rows; y++) {
        const size_t tiled_B = tileref_offset(surface, 0, y);
        const size_t linear_B = y * linear_pitch_B;
        uint8_t *to_row = to + (to_tiled ? tiled_B : linear_B);
        const uint8_t *from_row = from + (to_tiled ? linear_B : tiled_B);
        if (run_B == COLUMN_B)
            copy_row(surface, to_row, from_row, COLUMN_B, to_tiled);
        else
            copy_row(surface, to_row, from_row, run_B, to_tiled);
    }
}

static void copy_surface(const struct tileref_surface *surface, uint8_t *to, const uint8_t *from,
                         size_t linear_pitch_B, bool to_tiled)
{
#pragma omp parallel for if (surface->size_B >= THREADED_FROM_B)
    for (uint64_t top = 0; top < surface->height_el; top += surface->tile.rows)
        copy_band(surface, to, from, linear_pitch_B, (uint32_t)top, to_tiled);
}

void tileref_tile(const struct tileref_surface *surface, void *tiled, const void *linear,
                  size_t linear_pitch_B)
{
    copy_surface(surface, tiled, linear, linear_pitch_B, true);
}

void tileref_detile(const struct tileref_surface *surface, void *linear, size_t linear_pitch_B,
                    const void *tiled)
{
    copy_surface(surface, linear, tiled, linear_pitch_B, false);
}
