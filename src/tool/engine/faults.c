#include "engine/faults.h"

#include "base/pool.h"

#include <inttypes.h>

void faults_label(const char *label) {
    if (!label)
        return;
    const char *mention = strstr(failure_message(), label);
    if (!mention || is_digit(mention[strlen(label)]))
        failure_locate("%s", label);
}

static void explain_index(struct plan *plan, const struct step *step, uint64_t position) {
    const char *index = NULL;
    /* A temporary's elements are gone after the run. */
    if (!step->computes_indices && !step->indices->temporary.type &&
        !array_fetch_text(&plan->memory, step->indices, position, &index))
        return;
    const char *place = files_locate(step->indices, position);
    const char *unknown = step->computes_indices ? "the slot of the element" : "the index";
    failure_set(FAILURE_DATA,
                "%s: %s at position %" PRIu64 " is outside %s, whose length is %" PRIu64, place,
                index ? pool_format("index %s", index) : unknown, position, step->indexed,
                step->index_limit);
}

static void explain_offsets(struct plan *plan, const struct step *step, uint64_t segment) {
    const char *start = NULL;
    const char *end = NULL;
    if (!step->offsets->temporary.type &&
        (!array_fetch_text(&plan->memory, step->offsets, segment, &start) ||
         !array_fetch_text(&plan->memory, step->offsets, segment + 1, &end)))
        return;
    bool bad_start =
        start && (*start == '-' || (step->offsets_start_at_zero && segment == 0 && *start != '0'));
    const char *place = files_locate(step->offsets, bad_start ? segment : segment + 1);
    const char *fault = start ? pool_format("runs from %s to %s, but", start, end) : "is invalid:";
    failure_set(FAILURE_DATA,
                "%s: segment %" PRIu64 " %s offsets %smay not fall and must "
                "lie between 0 and %" PRIu64 ", the length of %s",
                place, segment, fault, step->offsets_start_at_zero ? "must start at 0, " : "",
                step->input->layout.count, step->input->name);
}

void faults_explain(struct plan *plan, vkp_fault fault) {
    const struct step *step = plan->step;
    while (step && step->first_member > fault.member)
        step = step->previous;
    if (!step)
        return;
    uint64_t index = fault.position / (step->index_width ? step->index_width : 1);
    if (fault.result == VKP_ERROR_INDEX && step->indices && index < step->indices->layout.count)
        explain_index(plan, step, index);
    else if (fault.result == VKP_ERROR_OFFSETS && step->offsets &&
             fault.position + 1 < step->offsets->layout.count)
        explain_offsets(plan, step, fault.position);
    faults_label(step->label);
}

void faults_explain_check(void) {
    /* Of the library's title, such as member 0 (reduce "a.txt"), only the name means anything. */
    const char *opening = strchr(failure_message(), '"');
    const char *closing = opening ? strstr(opening + 1, "\"): ") : NULL;
    if (closing)
        failure_set(FAILURE_USAGE, "%.*s%s; --acc sets the type", (int)(closing - opening - 1),
                    opening + 1, closing + strlen("\")"));
}

bool faults_check_step_filled(const struct step *step) {
    return !step->filled || step->filled->layout.count > 0 ||
           FAIL("%s is empty, so it has no %s", step->filled->name, step->op);
}

bool faults_check_filled(struct plan *plan) {
    const struct step *first_empty = NULL;
    for (const struct step *step = plan->step; step; step = step->previous) {
        if (step->filled && !array_fetch_row_count(&plan->memory, step->filled))
            return false;
        if (!faults_check_step_filled(step))
            first_empty = step; /* The steps run backwards, so the earliest message stays. */
    }
    if (first_empty)
        faults_label(first_empty->label);
    return !first_empty;
}
