#include "command.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "check.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LARGEST_OUTPUT_B = 16 << 20
};

static char scratch[] = "/tmp/tilelab-test-XXXXXX";
static struct command_output last;

static int run_shell(const char *script)
{
    char *const argv[] = {"sh", "-c", (char *)script, NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, argv, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int enter_scratch_folder(void **state)
{
    (void)state;
    json_init();
    char *source = or_exit(getcwd(NULL, 0));
    const bool entered =
        setenv("SOURCE", source, 1) == 0 && mkdtemp(scratch) && chdir(scratch) == 0;
    free(source);
    return entered ? 0 : -1;
}

int leave_scratch_folder(void **state)
{
    (void)state;
    char *script = text_format("rm -r %s", scratch);
    const int exit_code = run_shell(script);
    free(script);
    return exit_code;
}

static char *read_whole(const char *path)
{
    struct error error;
    char *text = file_read_text(path, LARGEST_OUTPUT_B, &error);
    if (!text)
        fail_msg("%s", error.text);
    return text;
}

const char *read_file(const char *path)
{
    static char *text;
    free(text);
    text = read_whole(path);
    return text;
}

void write_file(const char *name, const char *text)
{
    struct error error;
    assert_true(file_write_text(".", name, text, &error));
}

__attribute__((format(printf, 1, 0))) static void run_formatted(const char *format,
                                                                va_list arguments)
{
    char *command = NULL;
    assert_true(vasprintf(&command, format, arguments) >= 0);
    char *script = text_format("PATH=\"$TILELAB_BUILD:$PATH\"; rm -rf out\n"
                               "with_fault() { fault=$1; shift; env FAULT=\"$fault\" "
                               "LD_PRELOAD=\"$TILELAB_BUILD/tests/faulty_driver.so\" \"$@\"; }\n"
                               "{ %s\n} >stdout.txt 2>stderr.txt",
                               command);
    free(last.out);
    free(last.err);
    cJSON_Delete(last.report);
    last = (struct command_output){.exit_code = run_shell(script)};
    last.out = read_whole("stdout.txt");
    last.err = read_whole("stderr.txt");
    struct error error;
    if (access("out/report.json", F_OK) == 0)
        last.report = json_parse(read_file("out/report.json"), &error);
    free(script);
    free(command);
}

const struct command_output *shell(int exit_code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    run_formatted(format, arguments);
    va_end(arguments);
    if (last.exit_code != exit_code) {
        fprintf(stderr, "%s%s", last.out, last.err);
        fail_msg("exit %d, not %d, from: %s", last.exit_code, exit_code, format);
    }
    return &last;
}

int row_count(const struct command_output *output, const char *list)
{
    assert_non_null(json_get(output->report, list));
    return cJSON_GetArraySize(json_get(output->report, list));
}

static const cJSON *row_at(const struct command_output *output, const char *list, int index)
{
    assert_true(index < row_count(output, list));
    return cJSON_GetArrayItem(json_get(output->report, list), index);
}

const cJSON *result_at(const struct command_output *output, int index)
{
    return row_at(output, "results", index);
}

const cJSON *comparison_at(const struct command_output *output, int index)
{
    return row_at(output, "comparisons", index);
}

double number_of(const cJSON *row, const char *key)
{
    if (!cJSON_IsNumber(json_get(row, key)))
        fail_msg("%s is not a number", key);
    return cJSON_GetNumberValue(json_get(row, key));
}

void assert_all_ok(const struct command_output *output, int count)
{
    assert_int_equal(row_count(output, "results"), count);
    for (int i = 0; i < count; i++) {
        const cJSON *row = result_at(output, i);
        if (strcmp(json_text(row, "status"), "ok") != 0)
            fail_msg("result %d is %s: %s", i, json_text(row, "status"), json_text(row, "reason"));
    }
}
