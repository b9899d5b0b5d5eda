/* select and sort: the commands that give the input's own elements, or their positions. */
#include "base/failure.h"
#include "commands/operands.h"

#include <vkprim/select.h>
#include <vkprim/sort.h>

/* Points one of the two views at the result. */
static bool create_elements_or_positions(struct plan *plan, const struct request *request,
                                         const struct array *input, vkp_view *elements,
                                         vkp_view *positions, struct array **result) {
    bool wants_positions = GIVEN(request, POSITIONS);
    if (!create_result_like(plan, request, input,
                            wants_positions ? position_type(plan) : input->layout.type, result))
        return false;
    (*result)->layout.boolean = input->layout.boolean && !wants_positions;
    *(wants_positions ? positions : elements) = array_view(*result);
    return true;
}

bool plan_select(struct plan *plan, const struct request *request) {
    vkp_select_desc desc = {.where = TEXT(request, WHERE), .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    struct array *selected = NULL;
    struct layout one_count;
    if (!read_input(plan, request, &input) || !read_fusion(plan, request, input, &desc.fusion) ||
        !create_elements_or_positions(plan, request, input, &desc.output, &desc.positions,
                                      &result) ||
        !layout_make(plan_widest(plan, VKP_U64, VKP_U32), 0, NULL, &one_count) ||
        !array_create(&plan->memory, MEMORY_COUNT, &one_count, &selected))
        return false;
    result->row_count = selected;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.selected = array_view(selected);
    return succeeded(vkp_merger_add_select(plan->merger, &desc)) &&
           send_result(plan, request, result);
}

bool plan_sort(struct plan *plan, const struct request *request) {
    vkp_sort_desc desc = {.descending = GIVEN(request, DESCENDING), .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    if (!read_input(plan, request, &input) ||
        !create_elements_or_positions(plan, request, input, &desc.output, &desc.positions, &result))
        return false;
    desc.keys = array_view(input);
    desc.count = array_count_view(input);
    return succeeded(vkp_merger_add_sort(plan->merger, &desc)) &&
           send_result(plan, request, result);
}
