/* Not through libpng's simplified API: that applies gamma, cannot give 16-bit values as stored,
 * and in 1.6.39 garbles interlaced 16-bit files. */
#include "pictures/decode.h"

#include "base/memory.h"

#include <endian.h>
#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PIXELS = 1 << 28
};

static void on_error(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static bool read_pixels(png_structp png, png_infop info, struct decoded_png *decoded,
                        struct error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    const struct extent size = {png_get_image_width(png, info), png_get_image_height(png, info)};
    if (extent_area(size) > MOST_PIXELS)
        return FAIL(error, "%ux%u is past the limit of %d pixels", size.width, size.height,
                    MOST_PIXELS);
    decoded->size = size;
    decoded->largest = png_get_bit_depth(png, info) == 16 ? UINT16_MAX : UINT8_MAX;
    decoded->rgba = calloc(extent_area(size), 4 * sizeof *decoded->rgba);
    if (!decoded->rgba)
        return FAIL(error, "%s", strerror(ENOMEM));

    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    if (BYTE_ORDER == LITTLE_ENDIAN)
        png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (size_t row = 0; row < (size_t)passes * size.height; row++)
        png_read_row(png, (png_bytep)(decoded->rgba + row % size.height * size.width * 4), NULL);
    return true;
}

bool decode_png(const char *path, struct decoded_png *decoded, struct error *error)
{
    *decoded = (struct decoded_png){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    png_structp png =
        or_exit(png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning));
    png_infop info = or_exit(png_create_info_struct(png));
    png_init_io(png, file);
    const bool ok = read_pixels(png, info, decoded, error);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return ok || FAIL_IN(error, "cannot read %s as a PNG", path);
}
