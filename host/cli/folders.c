#include "cli/folders.h"

#include "base/files.h"
#include "base/text.h"
#include "report/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static const char reports_folder[] = "reports";

static char *new_folder(const char *run_name, struct error *error)
{
    if (!folder_prepare(reports_folder, error))
        return NULL;
    char stamp[32] = "";
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&now, &(struct tm){0}));
    char *slug = text_slug(run_name);
    char *path = text_format("%s/%s-%s", reports_folder, slug, stamp);
    for (unsigned copy = 2; path && mkdir(path, 0777) != 0; copy++) {
        const int cause = errno;
        error_set(error, "cannot make the folder %s: %s", path, strerror(cause));
        free(path);
        path =
            cause == EEXIST ? text_format("%s/%s-%s-%u", reports_folder, slug, stamp, copy) : NULL;
    }
    free(slug);
    return path;
}

char *folder_for_report(const char *wanted, const char *run_name, bool may_overwrite,
                        struct error *error)
{
    if (!wanted)
        return new_folder(run_name, error);
    if (!folder_prepare(wanted, error))
        return NULL;
    if (may_overwrite || !report_file_in(wanted))
        return text_copy(wanted);
    error_set(error, "%s already holds a %s; choose another folder, or add --overwrite", wanted,
              report_file_in(wanted));
    return NULL;
}

char *folder_for_files(const char *wanted, struct error *error)
{
    if (!folder_prepare(wanted, error))
        return NULL;
    char *absolute = realpath(wanted, NULL);
    if (!absolute)
        error_set(error, "cannot find %s: %s", wanted, strerror(errno));
    return absolute;
}
