#include "commands/transpose.h"

#include "base/failure.h"

#include <inttypes.h>
#include <vkprim/gather.h>
#include <vkprim/map.h>

/* from holds matrices of that many rows and columns, one after another. Fusion joins the two
 * members, so the indices are not stored. */
static bool transpose(struct plan *plan, vkp_view from, uint64_t rows, uint64_t columns,
                      vkp_view to, const char *name) {
    vkp_map_desc sources = {
        .fusion = {.map =
                       "uint(i) / area * area + uint(i) % rows * columns + uint(i) % area / rows",
                   .values = {{"rows", vkp_u32((uint32_t)rows)},
                              {"columns", vkp_u32((uint32_t)columns)},
                              {"area", vkp_u32((uint32_t)(rows * columns))}}},
        .name = name};
    if (!succeeded(vkp_merger_temporary(plan->merger, VKP_U32, from.count, &sources.output)))
        return false;
    vkp_gather_desc move = {
        .input = from, .indices = sources.output, .output = to, .single_pass = true, .name = name};
    return succeeded(vkp_merger_add_map(plan->merger, &sources)) &&
           succeeded(vkp_merger_add_gather(plan->merger, &move));
}

bool needs_transposing(const struct parts *parts) {
    return parts->stride > 1 && parts->width > 1 && parts->count > 0;
}

bool transpose_before(struct plan *plan, const struct parts *parts, const char *name,
                      vkp_view *input, vkp_view *output) {
    if (!needs_transposing(parts))
        return true;
    vkp_view given = *input;
    if (given.count > VKP_MAX_SEGMENTED_COUNT)
        return FAIL("%s has %" PRIu64 " elements, and --axis takes at most %" PRIu64 " here",
                    parts->input->name, given.count, VKP_MAX_SEGMENTED_COUNT);
    return succeeded(vkp_merger_temporary(plan->merger, given.type, given.count, input)) &&
           succeeded(vkp_merger_temporary(plan->merger, output->type, output->count, output)) &&
           transpose(plan, given, parts->width, parts->stride, *input, name);
}

bool transpose_after(struct plan *plan, const struct parts *parts, const char *name,
                     vkp_view output, const struct array *result) {
    return !needs_transposing(parts) ||
           transpose(plan, output, parts->stride, output.count / parts->count, array_view(result),
                     name);
}
