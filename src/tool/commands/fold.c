/* reduce, accumulate and scan: the commands with an operator and an accumulator. */
#include "base/failure.h"
#include "commands/operands.h"
#include "commands/parts.h"
#include "commands/transpose.h"
#include "engine/faults.h"
#include "formats/number.h"

#include <vkprim/accumulate.h>
#include <vkprim/scan.h>

#define IDENTITY_NAME "given_identity"

/* A numeric --identity is passed as a value and not as GLSL text. That keeps all of its bits, and a
 * different number then needs no new shader. */
static bool read_operator(struct plan *plan, const struct request *request, vkp_type type,
                          vkp_fusion *fusion, vkp_operator *custom) {
    const char *identity = TEXT(request, IDENTITY);
    *custom = (vkp_operator){TEXT(request, EXPR), identity, GIVEN(request, COMMUTES)};
    if (!identity || number_form(span_of(identity)) == NOT_A_NUMBER)
        return true;
    vkp_named_value *unused = fusion->values;
    while (unused->name)
        unused++;
    custom->identity = unused->name = IDENTITY_NAME;
    return read_scalar(plan, request, OPTION_IDENTITY, computed_type(type), &unused->value);
}

static bool finds_position(vkp_op op) {
    return op == VKP_OP_ARGMIN || op == VKP_OP_ARGMAX;
}

static bool require_elements(struct plan *plan, const struct request *request, struct array *input,
                             const struct parts *parts) {
    vkp_op op = request->op;
    bool may_be_empty = parts->offsets || parts->keys || (parts->has_axis && parts->width > 0);
    if (may_be_empty || !(op == VKP_OP_MIN || op == VKP_OP_MAX || finds_position(op)))
        return true;
    plan->step->filled = input;
    plan->step->op = op_name(op);
    return faults_check_step_filled(plan->step);
}

bool plan_reduce(struct plan *plan, const struct request *request) {
    vkp_reduce_desc desc = {.op = request->op, .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    struct parts parts;
    struct layout layout;
    if (!read_input(plan, request, &input))
        return false;
    vkp_type type = accumulator_type(request, input->layout.type);
    if (!read_parts(plan, request, input, &parts) ||
        !read_fusion(plan, request, input, &desc.fusion) ||
        !read_operator(plan, request, type, &desc.fusion, &desc.custom) ||
        !require_elements(plan, request, input, &parts) ||
        !parts_layout_of_each(&parts, type, &layout) ||
        !create_result(plan, request, &layout, &result) ||
        !parts_for_reduce(plan, &parts, desc.name, result, &desc.segments))
        return false;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    if (finds_position(request->op)) {
        if (!create_before_values(plan, request, &result))
            return false;
        desc.positions = array_view(result);
    }
    return succeeded(vkp_merger_add_reduce(plan->merger, &desc)) &&
           send_result(plan, request, result);
}

bool plan_accumulate(struct plan *plan, const struct request *request) {
    vkp_accumulate_desc desc = {
        .op = request->op, .step = TEXT(request, EXPR), .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    struct layout layout;
    if (!read_input(plan, request, &input))
        return false;
    vkp_type type = accumulator_type(request, input->layout.type);
    if (!read_scalar(plan, request, OPTION_INIT, computed_type(type), &desc.init) ||
        !read_fusion(plan, request, input, &desc.fusion) || !layout_make(type, 0, NULL, &layout) ||
        !create_result(plan, request, &layout, &result))
        return false;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    return succeeded(vkp_merger_add_accumulate(plan->merger, &desc)) &&
           send_result(plan, request, result);
}

/* The map must see i and its operands as they lie before the input is transposed. A reduction of
 * each element alone applies it just as the scan would. */
static bool map_first(struct plan *plan, vkp_scan_desc *scan) {
    vkp_reduce_desc each = {.input = scan->input,
                            .op = scan->op,
                            .segments.width = 1,
                            .custom = scan->custom,
                            .fusion = scan->fusion,
                            .name = scan->name};
    if (!succeeded(vkp_merger_temporary(plan->merger, computed_type(scan->output.type),
                                        scan->input.count, &each.output)))
        return false;
    scan->input = each.output;
    scan->fusion.map = NULL;
    memset(scan->fusion.operands, 0, sizeof scan->fusion.operands);
    return succeeded(vkp_merger_add_reduce(plan->merger, &each));
}

bool plan_scan(struct plan *plan, const struct request *request) {
    vkp_scan_desc desc = {
        .op = request->op, .exclusive = GIVEN(request, EXCLUSIVE), .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    struct parts parts;
    struct layout layout;
    if (!read_input(plan, request, &input) || !read_parts(plan, request, input, &parts))
        return false;
    vkp_type type = accumulator_type(request, input->layout.type);
    if (!read_scalar(plan, request, OPTION_INIT, computed_type(type), &desc.init) ||
        !read_fusion(plan, request, input, &desc.fusion) ||
        !read_operator(plan, request, type, &desc.fusion, &desc.custom) ||
        !parts_layout_of_all(&parts, type, &layout) ||
        !create_result(plan, request, &layout, &result))
        return false;
    result->row_count = input->row_count;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    desc.segments = parts_segments(&parts);
    if (desc.fusion.map && needs_transposing(&parts) && !map_first(plan, &desc))
        return false;
    return transpose_before(plan, &parts, desc.name, &desc.input, &desc.output) &&
           succeeded(vkp_merger_add_scan(plan->merger, &desc)) &&
           transpose_after(plan, &parts, desc.name, desc.output, result) &&
           parts_demand_cover(plan, &parts, desc.name) && send_result(plan, request, result);
}
