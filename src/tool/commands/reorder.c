/* select, sort and topk: the commands that give the input's own elements, or their positions. */
#include "base/failure.h"
#include "commands/operands.h"
#include "commands/parts.h"
#include "commands/transpose.h"
#include "engine/demands.h"

#include <inttypes.h>
#include <vkprim/select.h>
#include <vkprim/sort.h>
#include <vkprim/top_k.h>

bool plan_select(struct plan *plan, const struct request *request) {
    vkp_select_desc desc = {.where = TEXT(request, WHERE), .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    if (!read_input(plan, request, &input) || !read_fusion(plan, request, input, &desc.fusion) ||
        !create_elements_or_positions(
            plan, request, input, layout_flat(input->layout.type, input->layout.count), &result) ||
        !count_on_device(plan, result))
        return false;
    *(GIVEN(request, POSITIONS) ? &desc.positions : &desc.output) = array_view(result);
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.selected = array_count_view(result);
    return succeeded(vkp_merger_add_select(plan->merger, &desc)) &&
           send_result(plan, request, result);
}

bool plan_sort(struct plan *plan, const struct request *request) {
    vkp_sort_desc desc = {.descending = GIVEN(request, DESCENDING), .name = member_name(request)};
    vkp_view *output = GIVEN(request, POSITIONS) ? &desc.positions : &desc.output;
    struct array *input = NULL;
    struct array *result = NULL;
    struct parts parts;
    struct layout layout;
    if (!read_input(plan, request, &input) || !read_parts(plan, request, input, &parts) ||
        !parts_layout_of_all(&parts, input->layout.type, &layout) ||
        !create_elements_or_positions(plan, request, input, layout, &result))
        return false;
    result->row_count = input->row_count;
    *output = array_view(result);
    desc.keys = array_view(input);
    desc.count = array_count_view(input);
    desc.segments = parts_segments(&parts);
    return transpose_before(plan, &parts, desc.name, &desc.keys, output) &&
           succeeded(vkp_merger_add_sort(plan->merger, &desc)) &&
           transpose_after(plan, &parts, desc.name, *output, result) &&
           parts_demand_cover(plan, &parts, desc.name) && send_result(plan, request, result);
}

static bool refuse_short_segment(const char *place, uint64_t segment, uint64_t k) {
    return FAIL("%s: segment %" PRIu64 " has fewer elements than --k, which is %" PRIu64
                "; --positions allows that, and gives -1 for each that is missing",
                place, segment, k);
}

/* The library fills up a short segment with the worst value there is, which would pass for data. */
static bool check_k(const struct request *request, const struct parts *parts) {
    const struct array *input = parts->input;
    uint64_t k = request->k;
    if (parts->has_axis)
        return k <= parts->width ||
               FAIL("--k is %" PRIu64 ", but axis %d of %s has the length %" PRIu64, k,
                    request->axis, input->name, parts->width);
    if (parts->width && k > parts->width)
        return FAIL_USAGE("--k is %" PRIu64 ", but --segment is only %" PRIu64, k, parts->width);
    if (k > input->layout.count)
        return FAIL("--k is %" PRIu64 ", but %s has the length %" PRIu64, k, input->name,
                    input->layout.count);
    uint64_t rest = parts->width ? input->layout.count % parts->width : 0;
    return rest == 0 || rest >= k || GIVEN(request, POSITIONS) ||
           refuse_short_segment(input->name, parts->count - 1, k);
}

static bool judge_segments(struct plan *plan, const struct demand *demand) {
    uint64_t segment = 0;
    return array_fetch_bits(&plan->memory, demand->evidence, 0, &segment) &&
           (segment >= demand->subject->layout.count ||
            refuse_short_segment(files_locate(demand->subject, segment + 1), segment,
                                 demand->parameter));
}

bool plan_top_k(struct plan *plan, const struct request *request) {
    vkp_top_k_desc desc = {
        .k = request->k, .smallest = GIVEN(request, SMALLEST), .name = member_name(request)};
    vkp_view *output = GIVEN(request, POSITIONS) ? &desc.positions : &desc.output;
    struct array *input = NULL;
    struct array *result = NULL;
    struct parts parts;
    struct layout layout;
    if (!read_input(plan, request, &input) || !plan_make_exact(plan, input) ||
        !read_parts(plan, request, input, &parts) || !check_k(request, &parts) ||
        !parts_layout_of_some(&parts, desc.k, &layout) ||
        !create_elements_or_positions(plan, request, input, layout, &result))
        return false;
    if (parts.count == 0)
        return send_result(plan, request, result);
    plan->step->offsets_start_at_zero = true;
    *output = array_view(result);
    desc.keys = array_view(input);
    desc.segments = parts_segments(&parts);
    desc.segments.local_positions = false; /* those of top-k always are */
    if (!transpose_before(plan, &parts, desc.name, &desc.keys, output) ||
        !succeeded(vkp_merger_add_top_k(plan->merger, &desc)) ||
        !transpose_after(plan, &parts, desc.name, *output, result))
        return false;
    struct demand filled = {.judge = judge_segments, .subject = parts.offsets, .parameter = desc.k};
    return (!parts.offsets || GIVEN(request, POSITIONS) ||
            demands_add_on_neighbours(plan, filled, "y - x < parameter", desc.name)) &&
           send_result(plan, request, result);
}
