/* From what a request names to what descriptors need: the steps that commands share. */
#ifndef TOOL_OPERANDS_H
#define TOOL_OPERANDS_H

#include "commands/commands.h"

#include <vkprim/reduce.h>

/* NumPy's type for indices, where the device has it. */
static inline vkp_type position_type(const struct plan *plan) {
    return plan_widest(plan, VKP_I64, VKP_I32);
}

/* What the library computes in for an output of this type. */
static inline vkp_type computed_type(vkp_type type) {
    return type == VKP_BF16 ? VKP_F32 : type;
}

/* Paths here are as the request spells them. */
bool read_array(struct plan *plan, const struct request *request, const char *path,
                struct reading reading, struct array **array);
/* Makes array_count_view count the array's elements, and not its rows. */
bool count_elements(struct plan *plan, struct array *array);
/* The command's INPUT as it is, perhaps with a row count on the device. */
bool read_input_rows(struct plan *plan, const struct request *request, struct array **input);
/* The same, such that array_count_view counts its elements. */
bool read_input(struct plan *plan, const struct request *request, struct array **input);
/* Indices, offsets or counts, such that array_count_view counts their elements. */
bool read_indices(struct plan *plan, const struct request *request, const char *path,
                  struct array **indices);
/* The file of an --in or --inout. */
bool read_binding(struct plan *plan, const struct request *request, const struct binding *binding,
                  struct array **array);

/* Fails unless the two have as many elements. */
bool match_lengths(struct plan *plan, struct array *first, struct array *second);
/* The view of an array whose length has been matched with that of input. */
vkp_view view_beside(const struct array *array, const struct array *input);

/* A number, or @FILE for the one element of a file, in the given type. */
bool read_scalar(struct plan *plan, const struct request *request, enum option_id option,
                 vkp_type type, vkp_value *value);
/* False for the type 0, which stands for one that was not given. */
bool is_64_bit(vkp_type type);
/* Puts every --value in values, which has capacity places. A fraction without a type is f64 if
 * beside_64_bits is set or another value has 64 bits, so that it is as precise as the data. */
bool read_values(struct plan *plan, const struct request *request, bool beside_64_bits,
                 vkp_named_value *values, size_t capacity);
/* The text of one option, or of the file that the other names, or null. */
bool read_glsl(struct plan *plan, const struct request *request, enum option_id text_option,
               enum option_id file_option, const char **glsl);
/* It takes views, so call it after everything else that reads arrays. */
bool read_fusion(struct plan *plan, const struct request *request, struct array *input,
                 vkp_fusion *fusion);

/* What the library's messages call the member: the job line, or else INPUT. */
const char *member_name(const struct request *request);

/* --acc, or the default for the operator. */
vkp_type accumulator_type(const struct request *request, vkp_type element_type);

/* An array that is to be sent to path. A null path is stdout. */
bool create_result_for(struct plan *plan, const struct request *request, const char *path,
                       const struct layout *layout, struct array **result);
/* The same, for one that starts as zeros. */
bool create_zeroed_for(struct plan *plan, const struct request *request, const char *path,
                       const struct layout *layout, struct array **result);
/* An array that is to be sent to -o or to stdout. */
bool create_result(struct plan *plan, const struct request *request, const struct layout *layout,
                   struct array **result);
/* The same in layout's shape, for input's own elements or, with --positions, for their positions.
 */
bool create_elements_or_positions(struct plan *plan, const struct request *request,
                                  const struct array *input, struct layout layout,
                                  struct array **result);
/* Replaces the result by one of positions or counts, each of which text has before its value. */
bool create_before_values(struct plan *plan, const struct request *request, struct array **result);
/* Makes the result's length a capacity, and gives it a row count for a member to write. */
bool count_on_device(struct plan *plan, struct array *result);

/* A null path is stdout. */
bool send_result_to(struct plan *plan, const struct request *request, const char *path,
                    struct array *result);
/* Sends the result to -o or to stdout. */
bool send_result(struct plan *plan, const struct request *request, struct array *result);

#endif
