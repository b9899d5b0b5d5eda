/* An array on the device: a file's contents or a command's result. Each is written once, so
 * running everything again gives the same results. */
#ifndef TOOL_ARRAY_H
#define TOOL_ARRAY_H

#include "engine/memory.h"
#include "formats/source.h"

/* Arrays are allocated in the pool. */
struct array {
    const char *name; /* for messages */
    struct layout layout;
    struct place place;
    vkp_view temporary; /* if given, the elements are here, and the array has no place */
    /* If set, layout gives only the capacity, and the device will write here how many rows there
     * are. */
    const struct array *row_count;
    const struct array *values;  /* that go with these positions or counts, in text */
    const struct loaded *origin; /* if read from a file */
    struct text_lines lines;     /* if read from text */
};

bool array_create(struct memory *memory, enum memory_use use, const struct layout *layout,
                  struct array **array);

/* All elements, flattened. */
vkp_view array_view(const struct array *array);

/* The same bytes as count elements of another type. */
vkp_view array_view_as(const struct array *array, vkp_type type, uint64_t count);

/* The row count, for a descriptor's count: a zeroed view if the layout is exact. */
vkp_view array_count_view(const struct array *array);

/* One element, padded with zero bits. The array must have a place. */
bool array_fetch_bits(struct memory *memory, const struct array *array, uint64_t position,
                      uint64_t *bits);

/* Replaces the capacity in the layout by the row count. Call it after the device has run. */
bool array_fetch_row_count(struct memory *memory, struct array *array);

/* One element as text, in the pool. The array must have a place. */
bool array_fetch_text(struct memory *memory, const struct array *array, uint64_t position,
                      const char **text);

#endif
