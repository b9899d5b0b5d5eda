#include "report.h"

#include "host.h"

#include <inttypes.h>

#define TABLE_FORMAT "%-22s %-12s %13s  %-19s %13s %7s %6s  %-7s %8s %9s"

typedef struct cell {
    char text[32];
} cell;

bool figure_note(figure *self, failure what) {
    if (what && !self->error[0])
        snprintf(self->error, sizeof self->error, "%s", what[0] ? what : "an unnamed failure");
    return !self->error[0];
}

void row_set_limit(row *self, double limit) {
    self->peer = "limit";
    self->theirs.value = limit;
    self->target = 1;
}

static void write_text(FILE *json, const char *key, const char *text) {
    fprintf(json, "\"%s\": \"", key);
    for (const char *next = text; *next; next++) {
        if ((unsigned char)*next < ' ' || *next == '"' || *next == '\\')
            fprintf(json, "\\u%04x", (unsigned)*next);
        else
            fputc(*next, json);
    }
    fputs("\", ", json);
}

void report_begin(const report *self, const vkp_device_info *info) {
    static const char *const platforms[] = {[PLATFORM_GPU] = "gpu",
                                            [PLATFORM_LAVAPIPE] = "lavapipe",
                                            [PLATFORM_LAVAPIPE_22] = "lavapipe-22"};
    const long cores = host_cores();
    printf("%s, %s, %ld host cores\n" TABLE_FORMAT "\n", info->name, info->driver, cores, "case",
           "size", "vkprim", "peer", "peer's", "ratio", "target", "verdict", "scratch", "MHz");
    fflush(stdout);
    if (!self->json)
        return;
    fputc('{', self->json);
    write_text(self->json, "device", info->name);
    write_text(self->json, "driver", info->driver);
    write_text(self->json, "platform", platforms[platform_of(info)]);
    fprintf(self->json, "\"host_cores\": %ld}\n", cores);
    fflush(self->json);
}

/* A value of 0 was not measured. */
static cell number_cell(double value, int decimals, const char *gap, const char *unit) {
    cell made = {"-"};
    if (value > 0)
        snprintf(made.text, sizeof made.text, "%.*f%s%s", decimals, value, gap, unit);
    return made;
}

static cell figure_cell(const figure *shown, const char *unit) {
    return number_cell(shown->value, shown->value < 1000 ? 2 : 0, " ", unit);
}

static cell size_cell(const row *result) {
    cell made;
    const int log2 = __builtin_ctzll(result->elements);
    if (result->elements != UINT64_C(1) << log2)
        snprintf(made.text, sizeof made.text, "%" PRIu64, result->elements);
    else if (result->members > 1)
        snprintf(made.text, sizeof made.text, "%" PRIu32 "x2^%d", result->members, log2);
    else
        snprintf(made.text, sizeof made.text, "2^%d", log2);
    return made;
}

static cell clock_cell(const row *result) {
    cell made = {"-"};
    if (result->ours.megahertz)
        snprintf(made.text, sizeof made.text, "%u/%u", result->ours.megahertz,
                 result->theirs.megahertz);
    return made;
}

static bool exceeds_scratch(const row *result) {
    return result->scratch_limit > 0 && result->scratch_share >= result->scratch_limit;
}

static const char *judge(report *self, const row *result, double ratio) {
    if (result->ours.error[0] || result->theirs.error[0]) {
        self->failed++;
        return "FAILED";
    }
    const bool has_target = result->target > 0 && ratio > 0;
    if (exceeds_scratch(result) || (has_target && ratio < result->target)) {
        self->missed++;
        return "MISSED";
    }
    self->met += has_target;
    return has_target ? "met" : "-";
}

double report_elapsed_seconds(const report *self) {
    return (now_microseconds() - self->start_microseconds) / 1e6;
}

static void write_json(const report *self, const row *result, double ratio, const char *verdict) {
    FILE *json = self->json;
    fputc('{', json);
    write_text(json, "case", result->name);
    write_text(json, "size", size_cell(result).text);
    write_text(json, "unit", result->unit);
    write_text(json, "peer", result->peer ? result->peer : "");
    write_text(json, "verdict", verdict);
    write_text(json, "error", result->ours.error);
    write_text(json, "peer_error", result->theirs.error);
    fprintf(json,
            "\"members\": %" PRIu32 ", \"elements\": %" PRIu64
            ", \"ours\": %.6g, \"theirs\": %.6g, \"ratio\": %.5g, \"target\": %.4g, "
            "\"scratch_share\": %.4g, \"scratch_limit\": %.4g, \"mhz\": %u, \"peer_mhz\": %u, "
            "\"elapsed_s\": %.2f}\n",
            result->members, result->elements, result->ours.value, result->theirs.value, ratio,
            result->target, result->scratch_share, result->scratch_limit, result->ours.megahertz,
            result->theirs.megahertz, report_elapsed_seconds(self));
    fflush(json);
}

void report_row(report *self, const row *result) {
    const double ratio = result->ours.value > 0 ? result->theirs.value / result->ours.value : 0;
    const char *verdict = judge(self, result, ratio);
    printf(TABLE_FORMAT, result->name, size_cell(result).text,
           figure_cell(&result->ours, result->unit).text, result->peer ? result->peer : "-",
           figure_cell(&result->theirs, result->unit).text, number_cell(ratio, 3, "", "").text,
           number_cell(result->target, 2, "", "").text, verdict,
           number_cell(100 * result->scratch_share, 3, "", "%").text, clock_cell(result).text);
    if (exceeds_scratch(result))
        printf("  scratch is over %g%%", 100 * result->scratch_limit);
    if (result->ours.error[0])
        printf("  vkprim: %s", result->ours.error);
    if (result->theirs.error[0])
        printf("  %s: %s", result->peer, result->theirs.error);
    putchar('\n');
    fflush(stdout);
    if (self->json)
        write_json(self, result, ratio, verdict);
}
