#include "commands/parts.h"

#include "base/pool.h"
#include "commands/operands.h"
#include "engine/demands.h"

#include <inttypes.h>
#include <vkprim/map.h>
#include <vkprim/runs.h>

static bool read_offsets(struct plan *plan, const struct request *request, struct parts *parts) {
    struct array *offsets = NULL;
    if (!read_indices(plan, request, TEXT(request, OFFSETS), &offsets) ||
        !plan_make_exact(plan, offsets))
        return false;
    if (offsets->layout.count == 0)
        return FAIL("%s is empty, but n segments need n + 1 offsets", offsets->name);
    parts->offsets = plan->step->offsets = offsets;
    parts->count = offsets->layout.count - 1;
    return true;
}

static bool read_keys(struct plan *plan, const struct request *request, struct array *input,
                      struct parts *parts) {
    struct array *keys = NULL;
    struct reading reading = {request->index_type, .type_option = "--index-type"};
    if (!read_array(plan, request, TEXT(request, BY), reading, &keys) ||
        !match_lengths(plan, input, keys))
        return false;
    parts->keys = keys;
    parts->count = input->layout.count;
    return true;
}

/* As in NumPy's loadtxt, text has two axes if it has several lines of several values. */
static bool find_axes(const struct array *input, struct layout *layout) {
    struct text_lines lines = input->lines;
    *layout = input->layout;
    if (lines.uneven)
        return FAIL("%s:%" PRIu64 ": --axis needs lines of equal length, and the first has %" PRIu64
                    " value%s",
                    input->name, lines.uneven, lines.width, lines.width == 1 ? "" : "s");
    if (lines.width <= 1 || lines.width == layout->count)
        return true;
    const uint64_t shape[] = {layout->count / lines.width, lines.width};
    return layout_make(layout->type, LENGTH(shape), shape, layout);
}

static bool find_axis(int32_t given, struct parts *parts) {
    const struct layout *layout = &parts->layout;
    if (!find_axes(parts->input, &parts->layout))
        return false;
    int64_t axis = given < 0 ? (int64_t)given + layout->rank : given;
    if (axis < 0 || axis >= layout->rank)
        return FAIL("%s has %u ax%cs, so there is no axis %d", parts->input->name, layout->rank,
                    layout->rank == 1 ? 'i' : 'e', given);
    parts->has_axis = true;
    parts->axis = (uint32_t)axis;
    parts->width = layout->shape[axis];
    for (uint32_t other = 0; other < layout->rank; other++) {
        parts->count *= other != axis ? layout->shape[other] : 1;
        parts->stride *= other > axis ? layout->shape[other] : 1;
    }
    return true;
}

bool read_parts(struct plan *plan, const struct request *request, struct array *input,
                struct parts *parts) {
    *parts = (struct parts){.input = input, .count = 1, .stride = 1};
    parts->is_divided = GIVEN(request, SEGMENT) || GIVEN(request, OFFSETS) ||
                        GIVEN(request, AXIS) || GIVEN(request, BY);
    if (!parts->is_divided)
        return true;
    if (GIVEN(request, BY))
        return read_keys(plan, request, input, parts);
    if (!plan_make_exact(plan, input))
        return false;
    if (GIVEN(request, AXIS))
        return find_axis(request->axis, parts);
    if (GIVEN(request, OFFSETS))
        return read_offsets(plan, request, parts);
    parts->width = request->segment;
    parts->count = (input->layout.count + parts->width - 1) / parts->width;
    return true;
}

bool parts_layout_of_each(const struct parts *parts, vkp_type type, struct layout *layout) {
    if (!parts->has_axis)
        return layout_make(type, parts->is_divided ? 1 : 0, &parts->count, layout);
    uint64_t shape[MAX_RANK];
    uint32_t rank = 0;
    for (uint32_t axis = 0; axis < parts->layout.rank; axis++)
        if (axis != parts->axis)
            shape[rank++] = parts->layout.shape[axis];
    return layout_make(type, rank, shape, layout);
}

bool parts_layout_of_some(const struct parts *parts, uint64_t k, struct layout *layout) {
    uint64_t shape[MAX_RANK] = {parts->count};
    uint32_t rank = parts->is_divided ? 2 : 1;
    if (parts->has_axis) {
        rank = parts->layout.rank;
        memcpy(shape, parts->layout.shape, rank * sizeof *shape);
    }
    shape[parts->has_axis ? parts->axis : rank - 1] = k;
    return layout_make(parts->input->layout.type, rank, shape, layout);
}

bool parts_layout_of_all(const struct parts *parts, vkp_type type, struct layout *layout) {
    return parts->has_axis ? layout_make(type, parts->layout.rank, parts->layout.shape, layout)
                           : layout_make(type, 1, &parts->input->layout.count, layout);
}

vkp_segments parts_segments(const struct parts *parts) {
    if (parts->offsets)
        return (vkp_segments){.offsets = array_view(parts->offsets)};
    /* The only row of an array needs no segments, which have a lower limit on its length. */
    if (parts->has_axis && (parts->count == 1 || parts->width == 0))
        return (vkp_segments){0};
    return (vkp_segments){.width = parts->width, .local_positions = parts->has_axis};
}

static bool find_runs(struct plan *plan, const struct parts *parts, const char *name,
                      struct array *result, vkp_segments *segments) {
    vkp_runs_desc runs = {.keys = view_beside(parts->keys, parts->input),
                          .count = array_count_view(parts->input),
                          .name = name};
    vkp_type offset_type = runs.keys.count < UINT32_MAX ? VKP_U32 : VKP_U64;
    if (!count_on_device(plan, result) ||
        !succeeded(
            vkp_merger_temporary(plan->merger, offset_type, parts->count + 1, &runs.offsets)))
        return false;
    runs.found = array_count_view(result);
    *segments = (vkp_segments){.offsets = runs.offsets, .count = runs.found};
    return succeeded(vkp_merger_add_runs(plan->merger, &runs));
}

/* A width cannot be 0, but offsets can all be. */
static bool empty_segments(struct plan *plan, uint64_t count, vkp_segments *segments) {
    struct layout layout = layout_flat(VKP_U32, count + 1);
    struct array *zeros = NULL;
    if (!plan_create_zeroed(plan, &layout, &zeros))
        return false;
    *segments = (vkp_segments){.offsets = array_view(zeros)};
    return true;
}

bool parts_for_reduce(struct plan *plan, const struct parts *parts, const char *name,
                      struct array *result, vkp_segments *segments) {
    if (parts->keys)
        return find_runs(plan, parts, name, result, segments);
    if (parts->has_axis && parts->layout.count == 0)
        return empty_segments(plan, parts->count, segments);
    *segments = parts_segments(parts);
    if (parts->stride > 1)
        *segments = (vkp_segments){.width = parts->stride,
                                   .columns = true,
                                   .height = parts->width,
                                   .local_positions = true};
    return true;
}

static bool judge_cover(struct plan *plan, const struct demand *demand) {
    const struct array *input = demand->step->input;
    uint64_t end = 0;
    if (!array_fetch_bits(&plan->memory, demand->evidence, demand->evidence->layout.count - 1,
                          &end))
        return false;
    uint64_t segments = demand->subject->layout.count - 1;
    return (segments > 0 ? end : 0) == input->layout.count ||
           FAIL("%s: the segments cover %" PRIu64 " of the %" PRIu64
                " elements of %s, but offsets must run from 0 to its length",
                files_locate(demand->subject, segments), segments > 0 ? end : 0,
                input->layout.count, input->name);
}

bool parts_demand_cover(struct plan *plan, const struct parts *parts, const char *name) {
    const struct array *offsets = parts->offsets;
    if (!offsets)
        return true;
    plan->step->offsets_start_at_zero = true;
    struct demand demand = {.judge = judge_cover, .subject = offsets, .evidence = offsets};
    /* A temporary's elements are gone after the run. */
    if (offsets->temporary.type) {
        struct array *end = NULL;
        if (!plan_create_count(plan, offsets->layout.type, &end))
            return false;
        vkp_map_desc copy = {.input = vkp_view_slice(array_view(offsets), parts->count, 1),
                             .output = array_view(end),
                             .name = name};
        if (!succeeded(vkp_merger_add_map(plan->merger, &copy)))
            return false;
        demand.evidence = end;
    }
    demands_add(plan, demand);
    return true;
}
