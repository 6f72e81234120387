#include "workload/workload.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "workload/embedded.h"
#include "workload/header.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_KERNEL_B = 1 << 20
};

static struct workload *create(const char *path, const char *text, struct error *error)
{
    const char *file_name = basename(path);
    const char *ending = strrchr(file_name, '.');
    struct workload *workload = allocate(1, sizeof *workload);
    *workload = (struct workload){
        .name = text_trimmed(file_name, ending && ending != file_name ? (size_t)(ending - file_name)
                                                                      : strlen(file_name)),
        .path = text_copy(path),
        .text = text_copy(text),
        .source_count = 1,
        .defaults = cJSON_CreateObject(),
        .tolerance = NAN,
    };
    if (header_read(workload, error))
        return workload;
    workload_free(workload);
    return NULL;
}

struct workload *workload_load(const char *path, struct error *error)
{
    char *text = file_read_text(path, LARGEST_KERNEL_B, error);
    struct workload *workload = text ? create(path, text, error) : NULL;
    free(text);
    return workload;
}

static void free_rule(struct surface_rule *rule)
{
    free(rule->name);
    free(rule->size);
    free(rule->format);
}

void workload_free(struct workload *workload)
{
    for (size_t i = 0; i < MOST_PARAMETERS; i++) {
        free(workload->parameters[i].name);
        free(workload->parameters[i].formula);
    }
    for (size_t i = 0; i < MOST_SOURCES; i++)
        free_rule(&workload->sources[i]);
    free_rule(&workload->output);
    cJSON_Delete(workload->defaults);
    free(workload->summary);
    free(workload->text);
    free(workload->path);
    free(workload->name);
    free(workload);
}

const struct workload *workload_at(size_t index)
{
    static struct workload **builtins;
    static size_t count;
    if (!builtins) {
        size_t files = 0;
        while (embedded_files[files].path)
            files++;
        builtins = allocate(files, sizeof(struct workload *));
        for (const struct embedded_file *file = embedded_files; file->path; file++) {
            if (!text_starts_with(file->path, "workloads/"))
                continue;
            struct error error;
            builtins[count] = create(file->path, file->text, &error);
            if (!builtins[count]) {
                fprintf(stderr, "tilelab: kernels/%s\n", error.text);
                abort();
            }
            builtins[count++]->is_builtin = true;
        }
    }
    return index < count ? builtins[index] : NULL;
}

const char *workload_name_at(size_t index)
{
    return workload_at(index) ? workload_at(index)->name : NULL;
}

const struct workload *workload_named(const char *name)
{
    size_t index = 0;
    while (workload_at(index) && strcmp(workload_at(index)->name, name) != 0)
        index++;
    return workload_at(index);
}
