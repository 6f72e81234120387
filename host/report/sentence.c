#include "report/sentence.h"

#include "measure/result.h"

#include <math.h>
#include <string.h>

struct verdict_keys {
    const char *verdict;
    const char *speedup;
    const char *low;
    const char *high;
};

static const struct verdict_keys as_written_keys = {"as_written_verdict", "as_written_speedup",
                                                    "as_written_ci_low", "as_written_ci_high"};
static const struct verdict_keys tuned_keys = {"verdict", "speedup", "ci_low", "ci_high"};

static double number_in(const cJSON *row, const char *key)
{
    return cJSON_GetNumberValue(json_get(row, key));
}

static bool in_case(const cJSON *row, double case_number)
{
    return row && number_in(row, "case") == case_number;
}

/* Rounded outwards, so that the printed interval is never tighter than the measured one. */
static void write_interval(FILE *out, struct estimate ratio, int decimals)
{
    const double scale = pow(10, decimals);
    const double slack = 1e-9;
    fprintf(out, " [%.*f, %.*f]", decimals, floor(ratio.low * scale + slack) / scale, decimals,
            ceil(ratio.high * scale - slack) / scale);
}

static void write_verdict(FILE *out, const cJSON *comparison, const struct verdict_keys *keys,
                          bool names_the_loser)
{
    const char *verdict = json_text(comparison, keys->verdict);
    const char *baseline = json_text(comparison, "baseline");
    const char *candidate = json_text(comparison, "candidate");
    struct estimate ratio = {number_in(comparison, keys->speedup), number_in(comparison, keys->low),
                             number_in(comparison, keys->high)};
    const bool baseline_wins = strcmp(verdict, verdict_name(VERDICT_SLOWER)) == 0;
    if (baseline_wins)
        ratio = (struct estimate){1 / ratio.value, 1 / ratio.high, 1 / ratio.low};
    const int decimals = ratio.low < 1.2 ? 2 : 1;

    if (baseline_wins || strcmp(verdict, verdict_name(VERDICT_FASTER)) == 0) {
        fprintf(out, "%s %.*fx faster", baseline_wins ? baseline : candidate, decimals,
                ratio.value);
        if (names_the_loser)
            fprintf(out, " than %s", baseline_wins ? candidate : baseline);
    } else if (strcmp(verdict, verdict_name(VERDICT_TIE)) == 0) {
        fprintf(out, "%s ties with %s", candidate, baseline);
    } else {
        fprintf(out, "%s against %s inconclusive at %.2fx", candidate, baseline, ratio.value);
    }
    write_interval(out, ratio, decimals);
}

static void write_joint(FILE *out, const cJSON *row, const cJSON *first, double case_number)
{
    if (row != first)
        fputs(in_case(row->next, case_number) ? ", " : " and ", out);
}

static void write_verdicts(FILE *out, const cJSON *first, double case_number,
                           const struct verdict_keys *keys)
{
    const bool has_several = in_case(first->next, case_number);
    for (const cJSON *row = first; in_case(row, case_number); row = row->next) {
        write_joint(out, row, first, case_number);
        write_verdict(out, row, keys, has_several || keys == &as_written_keys);
    }
}

static void write_break_even(FILE *out, const cJSON *comparison)
{
    const char *storage = json_text(comparison, "break_even_storage");
    const char *candidate = json_text(comparison, "candidate");
    const double passes = number_in(comparison, "break_even_passes");
    const bool is_inconclusive =
        strcmp(json_text(comparison, "verdict"), verdict_name(VERDICT_INCONCLUSIVE)) == 0;
    if (!*storage)
        fprintf(out, is_inconclusive ? "%s has no proven gain" : "%s never pays off", candidate);
    else if (passes == 0)
        fprintf(out, "%s is ahead from the first pass", storage);
    else
        fprintf(out, "%s pays off after %.0f %s", storage, passes, passes == 1 ? "pass" : "passes");
    if (*storage && strcmp(storage, candidate) != 0)
        fprintf(out, " against %s", candidate);
}

static void write_break_evens(FILE *out, const cJSON *first, double case_number)
{
    fputs("; with transfers, ", out);
    for (const cJSON *row = first; in_case(row, case_number); row = row->next) {
        write_joint(out, row, first, case_number);
        write_break_even(out, row);
    }
}

/* Without the tuner, the second launch is a shape that the config fixed, or there is none. */
static const char *second_launch_name(const cJSON *row)
{
    if (cJSON_IsTrue(json_get(row, "tune")))
        return "tuned";
    const bool is_fixed = strcmp(json_text(row, "fixed_local_size"), "auto") != 0 ||
                          strcmp(json_text(row, "fixed_block"), "auto") != 0;
    return is_fixed ? "in the fixed shape" : NULL;
}

void sentence_write(FILE *out, struct case_cursor *cursor)
{
    const double case_number = number_in(cursor->result, "case");
    if (in_case(cursor->comparison, case_number)) {
        fputs("as written, ", out);
        write_verdicts(out, cursor->comparison, case_number, &as_written_keys);
        if (second_launch_name(cursor->result)) {
            fprintf(out, "; %s, ", second_launch_name(cursor->result));
            write_verdicts(out, cursor->comparison, case_number, &tuned_keys);
        }
        write_break_evens(out, cursor->comparison, case_number);
    } else {
        fputs("no verdict", out);
        if (!in_case(cursor->result->next, case_number))
            fputs(", since a comparison needs two storages", out);
    }
    for (; in_case(cursor->result, case_number); cursor->result = cursor->result->next) {
        const char *status = json_text(cursor->result, "status");
        if (strcmp(status, status_name(STATUS_OK)) != 0)
            fprintf(out, "; %s: %s", json_text(cursor->result, "storage"), status);
    }
    while (in_case(cursor->comparison, case_number))
        cursor->comparison = cursor->comparison->next;
}
