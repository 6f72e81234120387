#include "measure/keepsakes.h"

#include "base/files.h"
#include "base/text.h"
#include "opencl/export.h"
#include "pictures/picture.h"

#include <stdlib.h>

static char *stem_in(const char *folder, const struct entrant *entrant)
{
    const struct tileref_image *output = &entrant->fixture->shape.output;
    char *workload = text_slug(entrant->fixture->workload->name);
    char *storage = text_slug(entrant->result->storage);
    char *stem =
        text_format("%s/%zu-%s-%s-%s-%ux%u", folder, entrant->fixture->settings->case_number,
                    workload, storage, output->format->name, output->width_px, output->height_px);
    free(storage);
    free(workload);
    return stem;
}

static bool write_text(FILE *file, const void *text)
{
    return fputs(text, file) != EOF;
}

void keepsakes_save(const struct entrant *entrant)
{
    const struct lab *lab = entrant->lab;
    struct result *result = entrant->result;
    struct error error;
    bool saved = true;
    if (lab->dump_folder && result->was_checked) {
        char *stem = stem_in(lab->dump_folder, entrant);
        result->output_file = picture_save(stem, &entrant->fixture->scratch, &error);
        saved = result->output_file;
        free(stem);
    }
    if (saved && lab->export_folder && entrant_is_ok(entrant)) {
        char *stem = stem_in(lab->export_folder, entrant);
        char *text = export_program(&entrant->program.spec, &result->tuned.launch);
        result->source_file = file_write_new(stem, "cl", write_text, text, &error);
        saved = result->source_file;
        free(text);
        free(stem);
    }
    if (!saved && entrant_is_ok(entrant)) {
        result->reason = error;
        result->status = STATUS_ERROR;
    }
}
