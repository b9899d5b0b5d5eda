#include "engine/temporaries.h"

#include "base/pool.h"

#include <vkprim/map.h>

struct temporary {
    struct array *array;
    const struct file *file;
    struct temporary *next;
};

bool temporaries_create(struct plan *plan, const struct file *file, const struct layout *layout,
                        struct array **array) {
    /* A single value costs nothing to store, and then a vkp_value that names it stays valid. */
    if (layout->count <= 1)
        return array_create(&plan->memory, MEMORY_RESULT, layout, array);
    *array = pool_allocate(sizeof **array);
    **array = (struct array){.name = "the result", .layout = *layout};
    struct temporary *temporary = pool_allocate(sizeof *temporary);
    *temporary = (struct temporary){*array, file, plan->temporaries};
    plan->temporaries = temporary;
    return succeeded(
        vkp_merger_temporary(plan->merger, layout->type, layout->count, &(*array)->temporary));
}

static bool store(struct plan *plan, struct array *array) {
    vkp_map_desc copy = {.input = array_view(array), .name = array->name};
    if (layout_row_length(&array->layout) == 1)
        copy.count = array_count_view(array);
    if (!memory_allocate(&plan->memory, MEMORY_RESULT, layout_bytes(&array->layout), &array->place))
        return FAIL_AT("%s", array->name);
    array->temporary = (vkp_view){0};
    copy.output = array_view(array);
    return succeeded(vkp_merger_add_map(plan->merger, &copy));
}

bool temporaries_store(struct plan *plan) {
    for (; plan->temporaries; plan->temporaries = plan->temporaries->next) {
        struct array *array = plan->temporaries->array;
        if (plan->temporaries->file->result == array && !store(plan, array))
            return false;
    }
    return true;
}
