#include "pictures/picture.h"

#include "base/files.h"
#include "pictures/decode.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

enum {
    RGBA = 4
};

bool picture_size(const char *path, struct extent *size, struct error *error)
{
    struct decoded_png png;
    const bool ok = decode_png(path, &png, error);
    *size = png.size;
    free(png.rgba);
    return ok;
}

static double level_of(uint16_t value)
{
    return (double)value / UINT16_MAX;
}

/* BT.709. */
static double luma(const uint16_t *rgb)
{
    return 0.2126 * level_of(rgb[0]) + 0.7152 * level_of(rgb[1]) + 0.0722 * level_of(rgb[2]);
}

static void convert(const struct decoded_png *png, const struct tileref_image *to)
{
    const struct tileref_format *format = to->format;
    const double range = format->encoding == TILEREF_UINT ? png->largest : 1;
#pragma omp parallel for
    for (size_t pixel = 0; pixel < extent_area(png->size); pixel++) {
        const uint16_t *rgba = png->rgba + pixel * RGBA;
        for (uint32_t channel = 0; channel < format->channels; channel++) {
            const double level = format->channels == 1 ? luma(rgba) : level_of(rgba[channel]);
            tileref_set_code(to, pixel * format->channels + channel,
                             tileref_encode(format, level * range));
        }
    }
}

/* From the 8-bit scale to the plane's codes. */
static void set_video_level(const struct tileref_image *plane, size_t element, double level)
{
    tileref_set_code(plane, element,
                     (uint32_t)lround(level * (plane->format->channel_B == 1 ? 1 : 256)));
}

/* BT.709, limited range. Each chroma sample comes from the first pixel that it covers. */
static void convert_to_video(const uint16_t *rgba, const struct tileref_image *to,
                             const struct tileref_image *chroma)
{
    for (size_t y = 0; y < to->height_px; y++) {
        for (size_t x = 0; x < to->width_px; x++, rgba += RGBA) {
            const double level = luma(rgba);
            set_video_level(to, y * to->width_px + x, 16 + level * 219);
            if (x % 2 || y % 2)
                continue;
            const size_t pair = 2 * (y / 2 * chroma->width_px + x / 2);
            set_video_level(chroma, pair, 128 + (level_of(rgba[2]) - level) / 1.8556 * 224);
            set_video_level(chroma, pair + 1, 128 + (level_of(rgba[0]) - level) / 1.5748 * 224);
        }
    }
}

bool picture_load(const char *path, const struct tileref_image *to,
                  const struct tileref_image *chroma, struct error *error)
{
    struct decoded_png png;
    const bool ok = decode_png(path, &png, error) &&
                    (extent_equal(png.size, (struct extent){to->width_px, to->height_px}) ||
                     FAIL(error, "%s changed during the run", path));
    if (ok && chroma)
        convert_to_video(png.rgba, to, chroma);
    else if (ok)
        convert(&png, to);
    free(png.rgba);
    return ok;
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
