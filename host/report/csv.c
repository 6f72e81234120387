#include "report/csv.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void write_cell(FILE *out, const cJSON *value)
{
    char *text = json_scalar_text(value);
    const bool is_quoted = strpbrk(text, ",\"\r\n");
    if (is_quoted)
        fputc('"', out);
    /* A spreadsheet would run text that starts like a formula. */
    if (cJSON_IsString(value) && *text && strchr("=+-@\t\r", *text))
        fputc('\'', out);
    for (const char *letter = text; *letter; letter++) {
        if (*letter == '"')
            fputc('"', out);
        fputc(*letter, out);
    }
    if (is_quoted)
        fputc('"', out);
    free(text);
}

/* The heading line if `row` is NULL. */
static void write_line(FILE *out, const cJSON *keys, const cJSON *row)
{
    for (const cJSON *key = keys->child; key; key = key->next) {
        write_cell(out, row ? json_get(row, key->valuestring) : key);
        fputc(key->next ? ',' : '\n', out);
    }
}

char *csv_print(const cJSON *axis_names, const struct column *columns, const cJSON *rows)
{
    cJSON *keys = cJSON_Duplicate(axis_names, true);
    cJSON_AddItemToArray(keys, cJSON_CreateString("case"));
    for (const struct column *column = columns; column->key; column++) {
        if (column_is_scalar(column))
            cJSON_AddItemToArray(keys, cJSON_CreateString(column->key));
    }
    struct text_builder builder;
    FILE *out = text_begin(&builder);
    write_line(out, keys, NULL);
    for (const cJSON *row = rows->child; row; row = row->next)
        write_line(out, keys, row);
    cJSON_Delete(keys);
    return text_end(&builder);
}
