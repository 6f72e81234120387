#include "pictures/picture.h"

#include "base/files.h"

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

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

/* From the 8-bit scale to the plane's codes. */
static void set_video_level(const struct tileref_image *plane, size_t element, double level)
{
    tileref_set_code(plane, element,
                     (uint32_t)lround(level * (plane->format->channel_B == 1 ? 1 : 256)));
}

/* BT.709, limited range. Each chroma sample comes from the first pixel that it covers. */
static void convert_to_video(const uint8_t *rgba, const struct tileref_image *to,
                             const struct tileref_image *chroma)
{
    for (size_t y = 0; y < to->height_px; y++) {
        for (size_t x = 0; x < to->width_px; x++, rgba += RGBA_B) {
            const double level = 0.2126 * rgba[0] + 0.7152 * rgba[1] + 0.0722 * rgba[2];
            set_video_level(to, y * to->width_px + x, 16 + level * 219 / 255);
            if (x % 2 || y % 2)
                continue;
            const size_t pair = 2 * (y / 2 * chroma->width_px + x / 2);
            set_video_level(chroma, pair, 128 + (rgba[2] - level) / 1.8556 * 224 / 255);
            set_video_level(chroma, pair + 1, 128 + (rgba[0] - level) / 1.5748 * 224 / 255);
        }
    }
}

bool picture_load(const char *path, const struct tileref_image *to,
                  const struct tileref_image *chroma, struct error *error)
{
    struct extent size;
    uint8_t *rgba = decode(path, &size, error);
    if (!rgba)
        return false;
    const bool same_size = extent_equal(size, (struct extent){to->width_px, to->height_px});
    if (same_size && chroma)
        convert_to_video(rgba, to, chroma);
    else if (same_size)
        convert(rgba, to);
    free(rgba);
    return same_size || FAIL(error, "%s changed during the run", path);
}

static bool write_png(FILE *file, const void *content)
{
    static const png_uint_32 formats[] = {
        [1] = PNG_FORMAT_GRAY, [2] = PNG_FORMAT_GA, [4] = PNG_FORMAT_RGBA};
    const struct tileref_image *image = content;
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image->width_px,
        .height = image->height_px,
        .format = formats[image->format->channels],
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    return png_image_write_to_stdio(&png, file, 0, image->pixels, 0, NULL);
}

static bool write_raw(FILE *file, const void *content)
{
    const struct tileref_image *image = content;
    return fwrite(image->pixels, tileref_image_B(image), 1, file) == 1;
}

char *picture_save(const char *stem, const struct tileref_image *image, struct error *error)
{
    const bool as_png = image->format->channel_B == 1 && image->width_px <= PNG_USER_WIDTH_MAX &&
                        image->height_px <= PNG_USER_HEIGHT_MAX;
    return file_write_new(stem, as_png ? "png" : "raw", as_png ? write_png : write_raw, image,
                          error);
}
