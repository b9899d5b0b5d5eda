/* gather and scatter: the commands that move elements by index. */
#include "base/failure.h"
#include "commands/operands.h"

#include <inttypes.h>
#include <vkprim/gather.h>
#include <vkprim/scatter.h>

/* Gather moves each row as one element: a scalar, or a record of as many bytes as the row has. */
static bool row_type(const struct array *array, vkp_type *type) {
    uint64_t length = layout_row_length(&array->layout);
    uint64_t size = length * vkp_type_size(array->layout.type);
    if (size == 0 || size > VKP_MAX_RECORD_SIZE)
        return FAIL("%s: a row has %" PRIu64 " bytes, but must have 1 to %u", array->name, size,
                    VKP_MAX_RECORD_SIZE);
    *type = length == 1 ? array->layout.type : VKP_BYTES((uint32_t)size);
    return true;
}

/* As NumPy's input[indices]: the indices' axes, then the row's. */
static bool gathered_layout(const struct layout *input, const struct layout *indices,
                            struct layout *layout) {
    uint64_t shape[2 * MAX_RANK];
    uint32_t rank = indices->rank;
    memcpy(shape, indices->shape, rank * sizeof *shape);
    for (uint32_t axis = 1; axis < input->rank; axis++)
        shape[rank++] = input->shape[axis];
    return layout_make(input->type, rank, shape, layout);
}

bool plan_gather(struct plan *plan, const struct request *request) {
    vkp_gather_desc desc = {.name = member_name(request)};
    struct array *input = NULL;
    struct array *indices = NULL;
    struct array *result = NULL;
    struct layout layout;
    vkp_type row = 0;
    if (!read_input_rows(plan, request, &input) || !plan_make_exact(plan, input) ||
        !row_type(input, &row) ||
        !read_scalar(plan, request, OPTION_FILL, input->layout.type, &desc.fill) ||
        !read_indices(plan, request, TEXT(request, INDICES), &indices) ||
        !gathered_layout(&input->layout, &indices->layout, &layout))
        return false;
    layout.boolean = input->layout.boolean && !desc.fill.source.type && desc.fill.bits[0] <= 1;
    if (!create_result(plan, request, &layout, &result))
        return false;
    result->row_count = indices->row_count;
    plan->step->indices = indices;
    plan->step->indexed = input->name;
    plan->step->index_limit = layout_rows(&input->layout);

    desc.input = array_view_as(input, row, layout_rows(&input->layout));
    desc.indices = array_view(indices);
    desc.count = array_count_view(indices);
    desc.output = array_view_as(result, row, indices->layout.count);
    return succeeded(vkp_merger_add_gather(plan->merger, &desc)) &&
           send_result(plan, request, result);
}

static bool create_scatter_result(struct plan *plan, const struct request *request,
                                  const struct layout *input, struct array **result) {
    struct layout layout;
    if (GIVEN(request, OP))
        return layout_make(accumulator_type(request, input->type), 1, &request->size, &layout) &&
               create_result(plan, request, &layout, result);
    if (GIVEN(request, ACC))
        return FAIL_USAGE("--acc needs --op");
    if (!layout_make(input->type, 1, &request->size, &layout))
        return false;
    layout.boolean = input->boolean;
    return create_zeroed_for(plan, request, TEXT(request, OUTPUT), &layout, result);
}

bool plan_scatter(struct plan *plan, const struct request *request) {
    struct array *input = NULL;
    struct array *indices = NULL;
    struct array *result = NULL;
    if (!read_input(plan, request, &input) ||
        !read_indices(plan, request, TEXT(request, INDICES), &indices) ||
        !match_lengths(plan, input, indices) ||
        !create_scatter_result(plan, request, &input->layout, &result))
        return false;
    plan->step->indices = indices;
    plan->step->indexed = "the result";
    plan->step->index_limit = request->size;

    vkp_scatter_desc desc = {.input = array_view(input),
                             .indices = array_view(indices),
                             .output = array_view(result),
                             .op = request->op,
                             .count = array_count_view(indices),
                             .name = member_name(request)};
    return succeeded(vkp_merger_add_scatter(plan->merger, &desc)) &&
           send_result(plan, request, result);
}
