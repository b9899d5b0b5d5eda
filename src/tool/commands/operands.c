#include "commands/operands.h"

#include "base/path.h"
#include "base/pool.h"
#include "engine/temporaries.h"
#include "formats/number.h"

#include <inttypes.h>
#include <vkprim/map.h>

bool read_array(struct plan *plan, const struct request *request, const char *path,
                struct reading reading, struct array **array) {
    reading.comma = request->comma;
    return files_read_array(&plan->files, path_from(request->directory, path), &reading, array);
}

bool count_elements(struct plan *plan, struct array *array) {
    return layout_row_length(&array->layout) == 1 || plan_make_exact(plan, array);
}

bool read_input_rows(struct plan *plan, const struct request *request, struct array **input) {
    struct reading reading = {request->type, .type_option = "--type"};
    if (!read_array(plan, request, request->arguments.operand, reading, input))
        return false;
    plan->step->input = *input;
    return true;
}

bool read_input(struct plan *plan, const struct request *request, struct array **input) {
    return read_input_rows(plan, request, input) && count_elements(plan, *input);
}

bool read_indices(struct plan *plan, const struct request *request, const char *path,
                  struct array **indices) {
    struct reading reading = {request->index_type, position_type(plan),
                              .type_option = "--index-type"};
    if (!read_array(plan, request, path, reading, indices))
        return false;
    const struct layout *layout = &(*indices)->layout;
    if (layout->boolean || !vkp_type_is_integer(layout->type))
        return FAIL("%s holds %s, but indices, offsets and counts must be integers",
                    (*indices)->name, layout->boolean ? "bool" : vkp_type_name(layout->type));
    return count_elements(plan, *indices);
}

bool read_binding(struct plan *plan, const struct request *request, const struct binding *binding,
                  struct array **array) {
    struct reading reading = {binding->type, request->type, request->type,
                              .type_option = pool_format("the type of %s", binding->name)};
    return read_array(plan, request, binding->text, reading, array);
}

bool match_lengths(struct plan *plan, struct array *first, struct array *second) {
    bool counted_alike =
        first->row_count == second->row_count && first->layout.count == second->layout.count;
    if (!counted_alike && (!plan_make_exact(plan, first) || !plan_make_exact(plan, second)))
        return false;
    return first->layout.count == second->layout.count ||
           FAIL("the lengths differ: %s has %" PRIu64 " elements and %s has %" PRIu64, first->name,
                first->layout.count, second->name, second->layout.count);
}

/* The input's true length may have been read back by now, while an array that was counted alike
 * still has its capacity. */
vkp_view view_beside(const struct array *array, const struct array *input) {
    return array_view_as(array, array->layout.type, input->layout.count);
}

/* With a type of 0, a file keeps its own type, and an integer is i32 if it fits and else i64. */
static bool parse_scalar(struct plan *plan, const struct request *request, const char *text,
                         vkp_type type, vkp_value *value) {
    if (*text == '@') {
        struct array *array = NULL;
        struct reading reading = {type, .type_option = "the value's type"};
        if (!read_array(plan, request, text + 1, reading, &array) || !plan_make_exact(plan, array))
            return false;
        *value = vkp_value_from(array_view(array));
        return array->layout.count == 1 ||
               FAIL("%s has %" PRIu64 " elements, not one", array->name, array->layout.count);
    }
    uint64_t bits = 0;
    if (!type)
        type = number_parse(span_of(text), VKP_I32, &(int32_t){0}) ? VKP_I32 : VKP_I64;
    if (!number_parse(span_of(text), type, &bits)) {
        failure_blame_usage();
        return false;
    }
    *value = vkp_value_of(type, &bits);
    return true;
}

bool read_scalar(struct plan *plan, const struct request *request, enum option_id option,
                 vkp_type type, vkp_value *value) {
    const char *text = request->arguments.text[option];
    if (!text || parse_scalar(plan, request, text, type, value))
        return true;
    if (number_form(span_of(text)) != NOT_A_NUMBER)
        failure_advise("%s sets the type", option == OPTION_FILL ? "--type" : "--acc");
    return FAIL_AT("--%s", option_infos[option].name);
}

bool is_64_bit(vkp_type type) {
    return type && vkp_type_size(type) == sizeof(uint64_t);
}

static bool is_untyped_fraction(const struct binding *binding) {
    return !binding->type && number_form(span_of(binding->text)) == NUMBER_REAL;
}

bool read_values(struct plan *plan, const struct request *request, bool beside_64_bits,
                 vkp_named_value *values, size_t capacity) {
    size_t count = 0;
    for (const struct binding *binding = request->bindings; binding; binding = binding->next) {
        if (binding->option != OPTION_VALUE)
            continue;
        if (count == capacity)
            return FAIL_USAGE("--value may be given at most %zu times here", capacity);
        vkp_named_value *named = &values[count++];
        named->name = binding->name;
        if (is_untyped_fraction(binding))
            continue;
        if (!parse_scalar(plan, request, binding->text, binding->type, &named->value))
            return FAIL_AT("--value %s", binding->name);
        beside_64_bits |= is_64_bit(named->value.type);
    }
    /* Fractions come last, since the other values are among the data that decide their type. */
    vkp_type fraction_type = beside_64_bits ? VKP_F64 : VKP_F32;
    for (const struct binding *binding = request->bindings; binding; binding = binding->next) {
        if (binding->option != OPTION_VALUE)
            continue;
        vkp_named_value *named = values++;
        if (is_untyped_fraction(binding) &&
            !parse_scalar(plan, request, binding->text, fraction_type, &named->value))
            return FAIL_AT("--value %s", binding->name);
    }
    return true;
}

bool read_glsl(struct plan *plan, const struct request *request, enum option_id text_option,
               enum option_id file_option, const char **glsl) {
    const char *path = request->arguments.text[file_option];
    *glsl = request->arguments.text[text_option];
    return !path || files_read_glsl(&plan->files, path_from(request->directory, path), glsl);
}

bool read_fusion(struct plan *plan, const struct request *request, struct array *input,
                 vkp_fusion *fusion) {
    bool has_64_bits = is_64_bit(input->layout.type) || is_64_bit(request->accumulator);
    const struct array *operands[VKP_MAX_OPERANDS];
    size_t count = 0;
    for (const struct binding *binding = request->bindings; binding; binding = binding->next) {
        struct array *operand = NULL;
        if (binding->option != OPTION_IN)
            continue;
        if (count == VKP_MAX_OPERANDS)
            return FAIL_USAGE("--in may be given at most %d times here", VKP_MAX_OPERANDS);
        if (!read_binding(plan, request, binding, &operand) || !match_lengths(plan, input, operand))
            return false;
        fusion->operands[count].name = binding->name;
        operands[count++] = operand;
        has_64_bits |= is_64_bit(operand->layout.type);
    }
    if (!read_values(plan, request, has_64_bits, fusion->values,
                     VKP_MAX_FUSED_VALUES - GIVEN(request, IDENTITY)))
        return false;
    for (size_t i = 0; i < count; i++)
        fusion->operands[i].view = view_beside(operands[i], input);
    fusion->map = TEXT(request, MAP);
    return read_glsl(plan, request, OPTION_HELPERS, OPTION_HELPERS_FILE, &fusion->helpers);
}

const char *member_name(const struct request *request) {
    return request->label ? request->label : path_name(request->arguments.operand);
}

vkp_type accumulator_type(const struct request *request, vkp_type element_type) {
    bool grows = !GIVEN(request, EXPR) && request->op <= VKP_OP_PRODUCT;
    bool is_bitwise = request->op >= VKP_OP_AND && request->op <= VKP_OP_XOR;
    /* A map computes narrow integers as ints, so its results may be large or negative. */
    if (!request->accumulator && GIVEN(request, MAP) && !GIVEN(request, EXPR) && !is_bitwise &&
        vkp_type_is_integer(element_type) && vkp_type_size(element_type) < sizeof(int32_t))
        return VKP_I64;
    if (request->accumulator || !grows)
        return request->accumulator ? request->accumulator : element_type;
    if (vkp_type_is_integer(element_type))
        return vkp_type_is_signed(element_type) ? VKP_I64 : VKP_U64;
    return element_type == VKP_F16 ? VKP_F32 : computed_type(element_type);
}

/* Null unless the job has declared path a temporary. */
static const struct file *find_temporary(struct plan *plan, const struct request *request,
                                         const char *path) {
    const struct file *file =
        path ? files_find(&plan->files, path_from(request->directory, path)) : NULL;
    return file && file->is_temporary ? file : NULL;
}

bool create_result_for(struct plan *plan, const struct request *request, const char *path,
                       const struct layout *layout, struct array **result) {
    const struct file *temporary = find_temporary(plan, request, path);
    return temporary ? temporaries_create(plan, temporary, layout, result)
                     : array_create(&plan->memory, MEMORY_RESULT, layout, result);
}

bool create_zeroed_for(struct plan *plan, const struct request *request, const char *path,
                       const struct layout *layout, struct array **result) {
    const struct file *temporary = find_temporary(plan, request, path);
    if (!temporary)
        return plan_create_zeroed(plan, layout, result);
    if (!temporaries_create(plan, temporary, layout, result))
        return false;
    /* The host cannot reach a temporary, so a member fills it. */
    vkp_map_desc fill = {.output = array_view(*result), .fusion.map = "0", .name = request->label};
    return succeeded(vkp_merger_add_map(plan->merger, &fill));
}

bool create_result(struct plan *plan, const struct request *request, const struct layout *layout,
                   struct array **result) {
    return create_result_for(plan, request, TEXT(request, OUTPUT), layout, result);
}

bool create_elements_or_positions(struct plan *plan, const struct request *request,
                                  const struct array *input, struct layout layout,
                                  struct array **result) {
    layout.type = GIVEN(request, POSITIONS) ? position_type(plan) : input->layout.type;
    layout.boolean = input->layout.boolean && !GIVEN(request, POSITIONS);
    return create_result(plan, request, &layout, result);
}

bool create_before_values(struct plan *plan, const struct request *request, struct array **result) {
    const struct array *values = *result;
    struct layout layout = values->layout;
    layout.type = position_type(plan);
    layout.boolean = false;
    if (!create_result(plan, request, &layout, result))
        return false;
    (*result)->values = values;
    (*result)->row_count = values->row_count;
    return true;
}

bool count_on_device(struct plan *plan, struct array *result) {
    struct array *count = NULL;
    if (!plan_create_count(plan, plan_widest(plan, VKP_U64, VKP_U32), &count))
        return false;
    result->row_count = count;
    return true;
}

bool send_result_to(struct plan *plan, const struct request *request, const char *path,
                    struct array *result) {
    return results_add(&plan->results, &plan->files,
                       path ? path_from(request->directory, path) : NULL, result);
}

bool send_result(struct plan *plan, const struct request *request, struct array *result) {
    return send_result_to(plan, request, TEXT(request, OUTPUT), result);
}
