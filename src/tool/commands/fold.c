/* reduce, accumulate and scan: the commands with an operator and an accumulator. */
#include "base/failure.h"
#include "commands/operands.h"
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
    return read_scalar(plan, request, OPTION_IDENTITY, type, &unused->value);
}

static bool finds_position(vkp_op op) {
    return op == VKP_OP_ARGMIN || op == VKP_OP_ARGMAX;
}

static bool require_elements(struct plan *plan, const struct request *request,
                             struct array *input) {
    vkp_op op = request->op;
    if (GIVEN(request, OFFSETS) || !(op == VKP_OP_MIN || op == VKP_OP_MAX || finds_position(op)))
        return true;
    plan->step->filled = input;
    plan->step->op = op_name(op);
    return faults_check_step_filled(plan->step);
}

bool plan_reduce(struct plan *plan, const struct request *request) {
    vkp_reduce_desc desc = {.op = request->op, .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    struct layout layout;
    if (!read_input(plan, request, &input))
        return false;
    vkp_type type = accumulator_type(request, input->layout.type);
    if (!read_segments(plan, request, input, type, &layout) ||
        !read_fusion(plan, request, input, &desc.fusion) ||
        !read_operator(plan, request, type, &desc.fusion, &desc.custom) ||
        !require_elements(plan, request, input) || !create_result(plan, request, &layout, &result))
        return false;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    desc.segments = segments_of(plan, request);
    if (finds_position(request->op)) {
        const struct array *values = result;
        layout.type = position_type(plan);
        if (!create_result(plan, request, &layout, &result))
            return false;
        result->values = values;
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
    if (!read_scalar(plan, request, OPTION_INIT, type, &desc.init) ||
        !read_fusion(plan, request, input, &desc.fusion) || !layout_make(type, 0, NULL, &layout) ||
        !create_result(plan, request, &layout, &result))
        return false;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    return succeeded(vkp_merger_add_accumulate(plan->merger, &desc)) &&
           send_result(plan, request, result);
}

bool plan_scan(struct plan *plan, const struct request *request) {
    vkp_scan_desc desc = {
        .op = request->op, .exclusive = GIVEN(request, EXCLUSIVE), .name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    if (!read_input(plan, request, &input))
        return false;
    vkp_type type = accumulator_type(request, input->layout.type);
    if (!read_scalar(plan, request, OPTION_INIT, type, &desc.init) ||
        !read_fusion(plan, request, input, &desc.fusion) ||
        !read_operator(plan, request, type, &desc.fusion, &desc.custom) ||
        !create_result_like(plan, request, input, type, &result))
        return false;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    return succeeded(vkp_merger_add_scan(plan->merger, &desc)) &&
           send_result(plan, request, result);
}
