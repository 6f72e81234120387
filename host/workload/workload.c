#include "workload/workload.h"

#include "base/memory.h"
#include "base/text.h"
#include "workload/embedded.h"

#include <string.h>

static const char builtin_folder[] = "workloads/";

/* What follows "// @word", or NULL if the file has no such line. */
static const char *directive(const char *text, const char *line_start)
{
    const char *found = strstr(text, line_start);
    return found ? found + strlen(line_start) : NULL;
}

static struct workload read_builtin(const struct embedded_file *file)
{
    const char *name = file->path + strlen(builtin_folder);
    const char *summary = directive(file->text, "// @summary");
    return (struct workload){
        .name = text_trimmed(name, strcspn(name, ".")),
        .path = text_copy(file->path),
        .text = text_copy(file->text),
        .summary = summary ? text_trimmed(summary, strcspn(summary, "\n")) : text_copy(""),
        .transposes = directive(file->text, "// @output height, width"),
        .reads_inside = directive(file->text, "// @reads inside"),
        .only_moves = directive(file->text, "// @only_moves"),
    };
}

const struct workload *workload_at(size_t index)
{
    static struct workload *builtins;
    static size_t count;
    if (!builtins) {
        size_t files = 0;
        while (embedded_files[files].path)
            files++;
        builtins = allocate(files, sizeof *builtins);
        for (size_t i = 0; i < files; i++) {
            if (text_starts_with(embedded_files[i].path, builtin_folder))
                builtins[count++] = read_builtin(&embedded_files[i]);
        }
    }
    return index < count ? &builtins[index] : NULL;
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

struct extent workload_output_size(const struct workload *workload, struct extent source)
{
    return workload->transposes ? (struct extent){source.height, source.width} : source;
}
