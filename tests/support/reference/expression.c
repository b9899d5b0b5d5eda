#include "support/reference/expression.h"

#include "support/harness.h"

enum {
    MAX_TWINS = 256
};

typedef struct twin_entry {
    const char *glsl;
    expression_twin *expression;
    kernel_twin *kernel;
} twin_entry;

static twin_entry twins[MAX_TWINS];
static size_t twin_count;

void element_load(element *e, const host_view *view, uint64_t i) {
    e->length = view->components;
    for (uint32_t c = 0; c < e->length; c++)
        e->at[c] = host_get(view, i, c);
}

void element_store(const element *e, const host_view *view, uint64_t i) {
    for (uint32_t c = 0; c < view->components; c++)
        host_set(view, i, c, e->at[e->length == 1 ? 0 : c]);
}

void element_convert(element *e, const element *shape) {
    for (uint32_t c = e->length; c < shape->length; c++)
        e->at[c] = e->at[0];
    e->length = shape->length;
    for (uint32_t c = 0; c < e->length; c++)
        e->at[c] = number_convert(e->at[c], shape->at[c].type);
}

element element_zero(vkp_type type) {
    element zero = {.length = vkp_type_components(type)};
    for (uint32_t c = 0; c < zero.length; c++)
        zero.at[c].type = vkp_type_scalar(type);
    return zero;
}

static twin_entry *find(const char *glsl) {
    for (size_t k = 0; k < twin_count; k++)
        if (strcmp(twins[k].glsl, glsl) == 0)
            return &twins[k];
    return NULL;
}

static const char *define(twin_entry entry) {
    twin_entry *slot = find(entry.glsl);
    if (!slot && twin_count == MAX_TWINS)
        test_fail("too many twins");
    *(slot ? slot : &twins[twin_count++]) = entry;
    return entry.glsl;
}

static const twin_entry *require(const char *glsl) {
    const twin_entry *entry = find(glsl);
    if (!entry)
        test_fail("this GLSL has no twin in C: %s", glsl);
    return entry;
}

const char *twin(const char *glsl, expression_twin *function) {
    return define((twin_entry){glsl, .expression = function});
}

const char *twin_kernel(const char *glsl, kernel_twin *function) {
    return define((twin_entry){glsl, .kernel = function});
}

expression_twin *twin_of(const char *glsl) {
    return glsl ? require(glsl)->expression : NULL;
}

kernel_twin *twin_of_kernel(const char *glsl) {
    return require(glsl)->kernel;
}
