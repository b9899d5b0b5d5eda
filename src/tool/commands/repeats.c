/* unique and expand: the commands that remove repeats, and make them. */
#include "base/failure.h"
#include "commands/operands.h"

#include <inttypes.h>
#include <vkprim/expand.h>
#include <vkprim/runs.h>

#define MAX_EXPANDED (UINT64_C(1) << 31)

bool plan_unique(struct plan *plan, const struct request *request) {
    vkp_runs_desc desc = {.name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    if (!read_input(plan, request, &input))
        return false;
    struct layout layout = layout_flat(input->layout.type, input->layout.count);
    if (!create_elements_or_positions(plan, request, input, layout, &result) ||
        !count_on_device(plan, result))
        return false;
    desc.keys = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    desc.found = array_count_view(result);
    if (GIVEN(request, RUN_COUNTS)) {
        if (!create_before_values(plan, request, &result))
            return false;
        desc.lengths = array_view(result);
    }
    return succeeded(vkp_merger_add_runs(plan->merger, &desc)) &&
           send_result(plan, request, result);
}

/* For counts whose sum is out of range. Always fails. */
static bool refuse_counts(struct plan *plan, const struct array *counts, const char *name) {
    vkp_reduce_desc first_negative = {
        .op = VKP_OP_MIN, .fusion.map = "x < 0 ? uint(i) : ~0u", .name = name};
    uint64_t position = 0;
    const char *count = NULL;
    if (!plan_probe(plan, counts, first_negative, &position))
        return false;
    if (position == UINT32_MAX)
        return FAIL("%s: the counts add up to more than %" PRIu64 ", the most that expand gives",
                    counts->name, MAX_EXPANDED);
    return array_fetch_text(&plan->memory, counts, position, &count) &&
           FAIL("%s: count %s at position %" PRIu64 " is negative", files_locate(counts, position),
                count, position);
}

/* The sum saturates, so that it cannot wrap round to a plausible one. A negative count saturates it
 * too, so good counts take one pass. */
static bool add_up(struct plan *plan, const struct array *counts, const char *name,
                   uint64_t *total) {
    vkp_reduce_desc sum = {.custom = {"a + b < a ? ~0u : a + b", "0u", true},
                           .fusion.map = "x < 0 || uint(x) != x ? ~0u : uint(x)",
                           .name = name};
    return plan_probe(plan, counts, sum, total) &&
           (*total <= MAX_EXPANDED || refuse_counts(plan, counts, name));
}

bool plan_expand(struct plan *plan, const struct request *request) {
    vkp_expand_desc desc = {.name = member_name(request)};
    struct array *input = NULL;
    struct array *counts = NULL;
    struct array *result = NULL;
    uint64_t total = 0;
    if (!read_input(plan, request, &input) ||
        !read_indices(plan, request, TEXT(request, COUNTS), &counts) ||
        !match_lengths(plan, input, counts) || !add_up(plan, counts, desc.name, &total))
        return false;
    if (!create_elements_or_positions(plan, request, input, layout_flat(input->layout.type, total),
                                      &result))
        return FAIL_AT("%s: the counts add up to %" PRIu64, counts->name, total);
    desc.input = array_view(input);
    desc.counts = view_beside(counts, input);
    desc.count = array_count_view(input);
    *(GIVEN(request, POSITIONS) ? &desc.sources : &desc.output) = array_view(result);
    return succeeded(vkp_merger_add_expand(plan->merger, &desc)) &&
           send_result(plan, request, result);
}
