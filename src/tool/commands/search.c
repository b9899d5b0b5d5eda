#include "base/pool.h"
#include "commands/conversions.h"
#include "commands/operands.h"
#include "engine/demands.h"

#include <inttypes.h>
#include <vkprim/search.h>

static bool read_sorted(struct plan *plan, const struct request *request, struct array **keys) {
    struct reading reading = {request->type, .type_option = "--type"};
    return read_array(plan, request, TEXT(request, SORTED), reading, keys) &&
           count_elements(plan, *keys);
}

static bool choose_common_type(const struct array *keys, const struct array *input,
                               vkp_type *type) {
    struct needs needs = {0};
    needs_add_array(&needs, keys->layout.type);
    needs_add_array(&needs, input->layout.type);
    *type = keys->layout.type;
    return input->layout.type == *type || needs_choose(&needs, type) ||
           FAIL("%s holds %s and %s holds %s, and no integer type holds both; --type sets the "
                "type of text, and map --acc converts",
                keys->name, vkp_type_name(keys->layout.type), input->name,
                vkp_type_name(input->layout.type));
}

/* The parameter says whether the keys are meant to descend. */
static bool judge_order(struct plan *plan, const struct demand *demand) {
    const struct array *keys = demand->subject;
    uint64_t pair = 0;
    if (!array_fetch_bits(&plan->memory, demand->evidence, 0, &pair))
        return false;
    return pair >= keys->layout.count ||
           FAIL("%s: the keys are not sorted: the one at position %" PRIu64
                " is %s than the one before it",
                files_locate(keys, pair + 1), pair + 1, demand->parameter ? "larger" : "smaller");
}

static bool demand_order(struct plan *plan, const struct array *keys, const vkp_search_desc *desc) {
    const char *low = desc->descending ? "y" : "x";
    const char *high = desc->descending ? "x" : "y";
    const char *is_bad = pool_format("%s > %s", low, high);
    if (vkp_type_is_float(keys->layout.type))
        is_bad = pool_format("%s || (isnan(%s) && !isnan(%s))", is_bad, low, high);
    struct demand order = {.judge = judge_order, .subject = keys, .parameter = desc->descending};
    return demands_add_on_neighbours(plan, order, is_bad, desc->name);
}

bool plan_search(struct plan *plan, const struct request *request) {
    vkp_search_desc desc = {.descending = GIVEN(request, DESCENDING), .name = member_name(request)};
    struct array *input = NULL;
    struct array *keys = NULL;
    struct array *result = NULL;
    struct layout layout;
    vkp_type type = 0;
    if (!read_input(plan, request, &input) || !read_sorted(plan, request, &keys) ||
        !choose_common_type(keys, input, &type) ||
        !layout_make(position_type(plan), input->layout.rank, input->layout.shape, &layout) ||
        !create_result(plan, request, &layout, &result))
        return false;
    result->row_count = input->row_count;
    desc.keys = array_view(keys);
    desc.key_count = array_count_view(keys);
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.fusion.map = input->layout.type == type ? NULL : "x";
    *(GIVEN(request, RIGHT) ? &desc.upper : &desc.lower) = array_view(result);
    return convert(plan, &desc.keys, desc.key_count, type, desc.name) &&
           succeeded(vkp_merger_add_search(plan->merger, &desc)) &&
           demand_order(plan, keys, &desc) && send_result(plan, request, result);
}
