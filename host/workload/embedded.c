#include "workload/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *embedded_text(const char *path)
{
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (strcmp(file->path, path) == 0)
            return file->text;
    }
    fprintf(stderr, "tilelab: kernels/%s was not built into the program\n", path);
    abort();
}
