#include "pictures/picture.h"

#include "base/text.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RGBA_B = 4,
    MOST_PIXELS = 1 << 29
};

/* 8-bit RGBA, for the caller to free, or NULL. */
static uint8_t *decode(const char *path, struct extent *size, struct error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path)) {
        error_set(error, "cannot read %s as a PNG: %s", path, png.message);
        return NULL;
    }
    *size = (struct extent){png.width, png.height};
    if (extent_area(*size) > MOST_PIXELS) {
        error_set(error, "%s is %ux%u, past the limit of %d pixels", path, png.width, png.height,
                  MOST_PIXELS);
        png_image_free(&png);
        return NULL;
    }
    png.format = PNG_FORMAT_RGBA;
    /* Else libpng takes an untagged 16-bit file for linear light, and brightens it. */
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    uint8_t *rgba = malloc(extent_area(*size) * RGBA_B);
    if (!rgba || !png_image_finish_read(&png, NULL, rgba, 0, NULL)) {
        error_set(error, "cannot read %s as a PNG: %s", path,
                  rgba ? png.message : strerror(ENOMEM));
        free(rgba);
        rgba = NULL;
    }
    png_image_free(&png);
    return rgba;
}

bool picture_size(const char *path, struct extent *size, struct error *error)
{
    uint8_t *rgba = decode(path, size, error);
    const bool readable = rgba;
    free(rgba);
    return readable;
}

/* BT.709 weights in 256ths. They sum to 256, so grey keeps its value. */
static uint8_t luma(const uint8_t *rgb)
{
    return (uint8_t)((54 * rgb[0] + 183 * rgb[1] + 19 * rgb[2] + 128) >> 8);
}

static void convert(const uint8_t *rgba, const struct tileref_image *to)
{
    const struct tileref_format *format = to->format;
    uint32_t codes[UINT8_MAX + 1];
    for (uint32_t level = 0; level <= UINT8_MAX; level++)
        codes[level] = format->encoding == TILEREF_UINT
                           ? level
                           : tileref_encode(format, (double)level / UINT8_MAX);

    const size_t pixels = (size_t)to->width_px * to->height_px;
    for (size_t pixel = 0; pixel < pixels; pixel++, rgba += RGBA_B) {
        for (uint32_t channel = 0; channel < format->channels; channel++)
            tileref_set_code(to, pixel * format->channels + channel,
                             codes[format->channels == 1 ? luma(rgba) : rgba[channel]]);
    }
}

bool picture_load(const char *path, const struct tileref_image *to, struct error *error)
{
    struct extent size;
    uint8_t *rgba = decode(path, &size, error);
    if (!rgba)
        return false;
    const bool same_size = extent_equal(size, (struct extent){to->width_px, to->height_px});
    if (same_size)
        convert(rgba, to);
    free(rgba);
    return same_size || FAIL(error, "%s changed during the run", path);
}

/* An earlier run's report may point at a file here, so none is replaced. */
static FILE *create_new(const char *stem, const char *ending, char **path)
{
    *path = text_format("%s.%s", stem, ending);
    FILE *file = fopen(*path, "wbx");
    for (unsigned copy = 2; !file && errno == EEXIST; copy++) {
        free(*path);
        *path = text_format("%s-%u.%s", stem, copy, ending);
        file = fopen(*path, "wbx");
    }
    return file;
}

static bool write_png(FILE *file, const struct tileref_image *image)
{
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image->width_px,
        .height = image->height_px,
        .format = image->format->channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGBA,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    return png_image_write_to_stdio(&png, file, 0, image->pixels, 0, NULL);
}

char *picture_save(const char *stem, const struct tileref_image *image, struct error *error)
{
    const bool as_png = image->format->channel_B == 1 && image->width_px <= PNG_USER_WIDTH_MAX &&
                        image->height_px <= PNG_USER_HEIGHT_MAX;
    char *path = NULL;
    FILE *file = create_new(stem, as_png ? "png" : "raw", &path);
    const bool opened = file;
    const bool written =
        opened && (as_png ? write_png(file, image)
                          : fwrite(image->pixels, tileref_image_B(image), 1, file) == 1);
    if (opened && fclose(file) == 0 && written)
        return path;
    error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (opened)
        unlink(path);
    free(path);
    return NULL;
}
