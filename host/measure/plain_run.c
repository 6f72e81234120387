#include "measure/plain_run.h"

#include "opencl/program.h"

static bool create_plain(const struct fixture *fixture, const struct session *session,
                         const struct tileref_image *image, struct surface *surface,
                         struct error *error)
{
    struct surface_request request = fixture_request(fixture, image, "buffer");
    request.raw = false;
    request.pitch_B = 0;
    return surface_plan(session, &request, surface, error) &&
           surface_create(session, surface, image, error);
}

bool plain_run(const struct fixture *fixture, const struct session *session, struct error *error)
{
    const struct shape *shape = &fixture->shape;
    struct surface sources[MOST_SOURCES] = {0};
    struct surface output = {0};
    bool ok = create_plain(fixture, session, &shape->output, &output, error);
    for (size_t i = 0; ok && i < fixture->workload->source_count; i++)
        ok = create_plain(fixture, session, &shape->sources[i], &sources[i], error);

    struct kernel_spec spec = fixture_kernel_spec(fixture, sources, &output);
    spec.clamps = true;
    const struct launch launch = program_as_written_launch(session->device);
    struct program program = {0};
    ok = ok && program_build(&program, session, &spec, &launch, 1, error) &&
         program_run(&program, &launch, NULL, error) &&
         output.storage->download(session, &output, &shape->output, error);

    program_release(&program);
    surface_release(&output);
    for (size_t i = 0; i < MOST_SOURCES; i++)
        surface_release(&sources[i]);
    return ok;
}
