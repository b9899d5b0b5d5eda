/* gather and scatter: the commands that move elements by index. */
#include "base/failure.h"
#include "commands/conversions.h"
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

/* An index sends a whole row if there is one for each row, and else one element. */
static bool read_destinations(struct plan *plan, const struct request *request, struct array *input,
                              struct array **indices, uint64_t *width) {
    if (GIVEN(request, SLOT))
        return true;
    if (!read_indices(plan, request, TEXT(request, INDICES), indices))
        return false;
    uint64_t length = layout_row_length(&input->layout);
    if (length > 1 && !plan_make_exact(plan, *indices))
        return false;
    if (length > 1 && (*indices)->layout.rank == 1 &&
        (*indices)->layout.count == layout_rows(&input->layout))
        *width = length;
    return *width || match_lengths(plan, input, *indices);
}

static bool create_scatter_result(struct plan *plan, const struct request *request,
                                  const struct layout *input, bool has_rows,
                                  struct array **result) {
    struct layout slots = layout_flat(input->type, request->size);
    struct layout layout = slots;
    if (has_rows && !gathered_layout(input, &slots, &layout))
        return false;
    if (GIVEN(request, OP))
        return layout_make(accumulator_type(request, input->type), layout.rank, layout.shape,
                           &layout) &&
               create_result(plan, request, &layout, result);
    if (GIVEN(request, ACC) || GIVEN(request, MAP))
        return FAIL_USAGE("%s needs --op", GIVEN(request, ACC) ? "--acc" : "--map");
    layout.boolean = input->boolean;
    return create_zeroed_for(plan, request, TEXT(request, OUTPUT), &layout, result);
}

bool plan_scatter(struct plan *plan, const struct request *request) {
    vkp_scatter_desc desc = {
        .index = TEXT(request, SLOT), .op = request->op, .name = member_name(request)};
    struct array *input = NULL;
    struct array *indices = NULL;
    struct array *result = NULL;
    if (!read_input(plan, request, &input) ||
        !read_destinations(plan, request, input, &indices, &desc.width) ||
        !read_fusion(plan, request, input, &desc.fusion) ||
        !create_scatter_result(plan, request, &input->layout, desc.width > 0, &result))
        return false;
    if (desc.fusion.map &&
        !check_fractions(plan, &desc.fusion, input->layout.type, result->layout.type, desc.name))
        return false;
    plan->step->indices = indices ? indices : input;
    plan->step->computes_indices = !indices;
    plan->step->index_width = desc.width;
    plan->step->indexed = "the result";
    plan->step->index_limit = request->size;

    desc.input = array_view(input);
    if (indices)
        desc.indices = desc.width ? array_view(indices) : view_beside(indices, input);
    desc.output = array_view(result);
    desc.count = array_count_view(input);
    return succeeded(vkp_merger_add_scatter(plan->merger, &desc)) &&
           send_result(plan, request, result);
}
