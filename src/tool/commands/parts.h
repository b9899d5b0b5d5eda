/* How --segment, --offsets, --axis or --by divides a command's input into parts. */
#ifndef TOOL_PARTS_H
#define TOOL_PARTS_H

#include "commands/commands.h"

struct parts {
    const struct array *input;
    bool is_divided; /* else the input is the one part */
    uint64_t count;  /* of parts; with keys, the most that there can be */
    uint64_t width;  /* of each, from --segment or the axis */
    const struct array *offsets;
    const struct array *keys;

    bool has_axis;
    struct layout layout; /* with an axis: the input's, where text has rows and columns */
    uint32_t axis;
    uint64_t stride; /* elements from one step along the axis to the next */
};

bool read_parts(struct plan *plan, const struct request *request, struct array *input,
                struct parts *parts);

/* The layouts of results: a value for each part, k for each part, and one for each element. Call
 * these and all below once everything else has been read. */
bool parts_layout_of_each(const struct parts *parts, vkp_type type, struct layout *layout);
bool parts_layout_of_some(const struct parts *parts, uint64_t k, struct layout *layout);
bool parts_layout_of_all(const struct parts *parts, vkp_type type, struct layout *layout);

/* For parts that lie one after another, so along an axis once it is the last. Not for keys. */
vkp_segments parts_segments(const struct parts *parts);

/* For any parts, where they lie. With keys, it adds a member and gives result a row count. */
bool parts_for_reduce(struct plan *plan, const struct parts *parts, const char *name,
                      struct array *result, vkp_segments *segments);

/* Makes it an error if offsets leave out elements, whose results nothing would write. Call it after
 * adding the member that takes the offsets, which checks the rest. */
bool parts_demand_cover(struct plan *plan, const struct parts *parts, const char *name);

#endif
