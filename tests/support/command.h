/* Runs the real program, as a user would, in a folder of the test's own. */
#ifndef TILELAB_TESTS_COMMAND_H
#define TILELAB_TESTS_COMMAND_H

#include "base/json.h"

/* Enough sampling to get a verdict, and no more. */
#define BRIEFLY "--max-seconds 0 --evict-bytes 4096 "
#define UNTUNED BRIEFLY "--tune false "

/* Valid until the next command. */
struct command_output {
    int exit_code;
    char *out;
    char *err;
    cJSON *report; /* out/report.json, or NULL */
};

/* A group's setup and teardown: they make, enter and remove the folder. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

/* A shell command, in which `tilelab` is the program under test, $SOURCE is the source tree, and
 * `with_fault NAME COMMAND` goes through tests/faulty_driver.c. Removes out/ first, and fails the
 * test on any other exit code. */
const struct command_output *shell(int exit_code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void write_file(const char *name, const char *text);

/* Valid until the next call. */
const char *read_file(const char *path);

int row_count(const struct command_output *output, const char *list);
const cJSON *result_at(const struct command_output *output, int index);
const cJSON *comparison_at(const struct command_output *output, int index);
double number_of(const cJSON *row, const char *key);

/* Fails unless there are `count` results and all are ok. */
void assert_all_ok(const struct command_output *output, int count);

#endif
