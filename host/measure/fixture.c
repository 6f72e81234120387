#include "measure/fixture.h"

#include "content.h"
#include "pictures/picture.h"
#include "workloads.h"

#include <stdlib.h>

void fixture_plan(struct fixture *fixture, const struct settings *settings)
{
    const struct workload *workload = workload_named(settings->workload);
    const struct tileref_format *format = tileref_format_named(settings->format);
    const struct extent output_size = workload_output_size(workload, settings->size);
    const struct tileref_image output = {format, output_size.width, output_size.height, NULL};
    *fixture = (struct fixture){
        .settings = settings,
        .workload = workload,
        .raw = workload->only_moves && !settings->convert,
        .source = {format, settings->size.width, settings->size.height, NULL},
        .expected = output,
        .scratch = output,
    };
}

static bool allocate_pixels(struct tileref_image *image, struct error *error)
{
    image->pixels = malloc(tileref_image_B(image));
    return image->pixels || FAIL(error, "out of host memory for %zu bytes", tileref_image_B(image));
}

bool fixture_fill(struct fixture *fixture, struct error *error)
{
    const struct settings *settings = fixture->settings;
    const struct tileref_workload *reference = tileref_workload_named(fixture->workload->name);
    if (!reference)
        return FAIL(error, "%s has no CPU reference", fixture->workload->name);
    if (!allocate_pixels(&fixture->source, error) || !allocate_pixels(&fixture->expected, error) ||
        !allocate_pixels(&fixture->scratch, error))
        return false;

    if (!settings->input)
        tileref_fill(&fixture->source, tileref_content_named(settings->content), settings->seed);
    else if (!picture_load(settings->input, &fixture->source, error))
        return false;
    tileref_compute(reference, &(struct tileref_job){&fixture->source, &fixture->expected,
                                                     (uint32_t)settings->seed});
    return true;
}

void fixture_free(struct fixture *fixture)
{
    free(fixture->source.pixels);
    free(fixture->expected.pixels);
    free(fixture->scratch.pixels);
}

/* The source counts twice, for its tiled copy on the way to the device. */
uint64_t fixture_host_B(const struct fixture *fixture)
{
    return 2 * tileref_image_B(&fixture->source) + 2 * tileref_image_B(&fixture->expected);
}

static struct surface_request request_for(const struct fixture *fixture,
                                          const struct tileref_image *image, const char *storage)
{
    return (struct surface_request){
        .storage = storage,
        .format = image->format,
        .size = {image->width_px, image->height_px},
        .raw = fixture->raw,
        .is_output = image == &fixture->expected,
    };
}

struct surface_request fixture_source_request(const struct fixture *fixture, const char *storage)
{
    return request_for(fixture, &fixture->source, storage);
}

struct surface_request fixture_output_request(const struct fixture *fixture)
{
    return request_for(fixture, &fixture->expected, "buffer");
}
