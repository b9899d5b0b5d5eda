#include "base/failure.h"
#include "commands/operands.h"
#include "commands/parts.h"

#include <vkprim/bit_count.h>

static bool read_second_input(struct plan *plan, const struct request *request, struct array *input,
                              vkp_bit_count_desc *desc) {
    const char *path = GIVEN(request, XOR) ? TEXT(request, XOR) : TEXT(request, AND);
    if (!path)
        return true;
    struct array *other = NULL;
    struct reading reading = {input->layout.type, .type_option = input->name};
    if (!read_array(plan, request, path, reading, &other) || !match_lengths(plan, input, other))
        return false;
    *(GIVEN(request, XOR) ? &desc->xor_with : &desc->and_with) = array_view(other);
    return true;
}

bool plan_bit_count(struct plan *plan, const struct request *request) {
    vkp_bit_count_desc desc = {.name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    struct parts parts;
    struct layout layout;
    if (!read_input(plan, request, &input))
        return false;
    if (!vkp_type_is_integer(input->layout.type))
        return FAIL("%s holds %s, but bitcount needs integers", input->name,
                    vkp_type_name(input->layout.type));
    if (!read_parts(plan, request, input, &parts) ||
        !parts_layout_of_each(&parts, plan_widest(plan, VKP_U64, VKP_U32), &layout) ||
        !read_second_input(plan, request, input, &desc))
        return false;
    bool per_element = layout.rank == 0 && !GIVEN(request, TOTAL);
    if (per_element) {
        /* The counts get the input's type, which the device is known to support. */
        layout = input->layout;
        layout.boolean = false;
    }
    if (!create_result(plan, request, &layout, &result))
        return false;
    result->row_count = per_element ? input->row_count : NULL;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.segments = parts_segments(&parts);
    *(per_element ? &desc.output : &desc.total) = array_view(result);
    return succeeded(vkp_merger_add_bit_count(plan->merger, &desc)) &&
           send_result(plan, request, result);
}
