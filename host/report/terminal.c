#include "report/terminal.h"

#include "base/memory.h"
#include "base/text.h"
#include "report/columns.h"
#include "report/labels.h"
#include "report/sentence.h"

#include <stdlib.h>
#include <string.h>

static char *time_text(double time_ns)
{
    return time_ns < 1e5 ? text_format("%.1f us", time_ns / 1e3)
                         : text_format("%.2f ms", time_ns / 1e6);
}

static char *cell_text(const struct column *column, const cJSON *row)
{
    if (!row)
        return text_copy(column->heading);
    const cJSON *value = json_get(row, column->key);
    if (cJSON_IsBool(value))
        return text_copy(cJSON_IsTrue(value) ? "yes" : "no");
    if (!cJSON_IsNumber(value))
        return cJSON_IsString(value) ? json_scalar_text(value) : text_copy("-");
    return column->type != COLUMN_NUMBER ? time_text(value->valuedouble)
                                         : text_format("%.3g", value->valuedouble);
}

/* With no `out`, only widens the cell. */
static void put_cell(FILE *out, char *text, int *width, bool is_left_aligned, const char *gap)
{
    const int length = (int)strlen(text);
    *width = length > *width ? length : *width;
    if (out)
        fprintf(out, "%s%*s", gap, is_left_aligned ? -*width : *width, text);
    free(text);
}

struct table {
    const char *heading;
    bool shows_transfers;
    const cJSON *varying_axes;
};

static char *row_label(const struct table *table, const cJSON *row)
{
    if (!row)
        return text_copy(table->heading);
    if (!table->shows_transfers)
        return label_of(row, table->varying_axes);
    return text_format("%s %.0fx%.0f", json_text(row, "format"),
                       json_get(row, "width")->valuedouble, json_get(row, "height")->valuedouble);
}

static bool shows(const struct table *table, const struct column *column)
{
    return column->heading && (column == result_columns ||
                               (column->type == COLUMN_TRANSFER) == table->shows_transfers);
}

/* The headings if `row` is NULL. */
static void put_line(FILE *out, const struct table *table, const cJSON *row, int *widths)
{
    put_cell(out, row_label(table, row), widths++, true, "");
    for (const struct column *column = result_columns; column->key; column++) {
        if (shows(table, column))
            put_cell(out, cell_text(column, row), widths++, column->presence == ALWAYS, "  ");
    }
    if (out)
        fputc('\n', out);
}

static void print_table(FILE *out, const struct table *table, const cJSON *rows)
{
    size_t columns = 0;
    while (result_columns[columns].key)
        columns++;
    int *widths = allocate(columns + 1, sizeof *widths);
    FILE *const passes[] = {NULL, out};
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        put_line(passes[pass], table, NULL, widths);
        for (const cJSON *row = rows->child; row; row = row->next)
            put_line(passes[pass], table, row, widths);
    }
    free(widths);
}

/* Many cases share a source, so each storage, format and size is shown once. */
static void print_transfers(FILE *out, const cJSON *results)
{
    const struct table table = {"transfers", true, NULL};
    cJSON *firsts = cJSON_CreateObject();
    for (cJSON *row = results->child; row; row = row->next) {
        char *label = row_label(&table, row);
        char *key = text_format("%s %s", label, json_text(row, "storage"));
        if (cJSON_IsNumber(json_get(row, "upload_ns")) && !json_get(firsts, key))
            cJSON_AddItemReferenceToObject(firsts, key, row);
        free(key);
        free(label);
    }
    if (firsts->child) {
        fputc('\n', out);
        print_table(out, &table, firsts);
    }
    cJSON_Delete(firsts);
}

static void print_reasons(FILE *out, const cJSON *results, const cJSON *varying_axes)
{
    const char *previous = "";
    for (const cJSON *row = results->child; row; row = row->next) {
        const char *reason = json_text(row, "reason");
        if (!*reason)
            continue;
        char *label = label_of(row, varying_axes);
        const bool repeats_a_log = strchr(reason, '\n') && strcmp(reason, previous) == 0;
        fprintf(out, "%s%s on %s, %s: %s\n", *previous ? "" : "\n", label,
                json_text(row, "storage"), json_text(row, "status"),
                repeats_a_log ? "as above" : reason);
        free(label);
        previous = reason;
    }
}

/* The label has the pitch that was asked for, which not every storage can keep. */
static void print_other_pitches(FILE *out, const cJSON *results, const cJSON *varying_axes)
{
    const char *gap = "\n";
    for (const cJSON *row = results->child; row; row = row->next) {
        const double asked_B = cJSON_GetNumberValue(json_get(row, "pitch"));
        const double real_B = cJSON_GetNumberValue(json_get(row, "row_pitch"));
        if (!(asked_B > 0 && real_B > 0) || asked_B == real_B)
            continue;
        char *label = label_of(row, varying_axes);
        fprintf(out, "%s%s on %s: its pitch is %.0f, not %.0f\n", gap, label,
                json_text(row, "storage"), real_B, asked_B);
        free(label);
        gap = "";
    }
}

static bool any_row_has(const cJSON *rows, const char *key, const char *text)
{
    const cJSON *row = rows->child;
    while (row && strcmp(json_text(row, key), text) != 0)
        row = row->next;
    return row;
}

static void print_heading(FILE *out, const cJSON *report)
{
    const cJSON *device = json_get(report, "device");
    fprintf(out, "Device: %s (%s, driver %s)\n", json_text(device, "name"),
            json_text(device, "platform"), json_text(device, "driver"));
    if (strcmp(json_text(device, "type"), "cpu") == 0)
        fputs("This is a CPU device: its times do not predict a GPU.\n", out);
    if (any_row_has(json_get(report, "results"), "arithmetic", "raw"))
        fputs("Workloads that only move pixels skip the conversion to float, on every storage.\n",
              out);
    if (any_row_has(json_get(report, "results"), "check", "linear_buffer"))
        fputs("Your kernel has no CPU reference: each storage is checked against a linear buffer's "
              "output.\n",
              out);
    fputc('\n', out);
}

void terminal_print(FILE *out, const cJSON *report)
{
    const cJSON *results = json_get(report, "results");
    cJSON *varying_axes = labels_varying_axes(results, json_get(report, "axes"));
    print_heading(out, report);
    print_table(out, &(struct table){"workload", false, varying_axes}, results);
    print_transfers(out, results);
    print_other_pitches(out, results, varying_axes);
    print_reasons(out, results, varying_axes);
    fputc('\n', out);
    struct case_cursor cursor = {results->child, json_get(report, "comparisons")->child};
    while (cursor.result) {
        char *label = label_of(cursor.result, varying_axes);
        fprintf(out, "%s: ", label);
        free(label);
        sentence_write(out, &cursor);
        fputc('\n', out);
    }
    cJSON_Delete(varying_axes);
}
