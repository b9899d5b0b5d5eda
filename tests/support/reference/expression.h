/* The reference cannot run GLSL, so a test gives each piece of GLSL a twin in C. */
#ifndef SUPPORT_REFERENCE_EXPRESSION_H
#define SUPPORT_REFERENCE_EXPRESSION_H

#include "platform/language.h"
#include "support/reference/host_view.h"

#include <vkprim/kernel.h>

/* A scalar, a vector, or the scalars of a struct in order. */
typedef struct element {
    uint32_t length;
    number at[VKP_MAX_FIELDS];
} element;

void element_load(element *e, const host_view *view, uint64_t i);
void element_store(const element *e, const host_view *view, uint64_t i);

/* Converts each scalar. A lone scalar is first repeated for each of shape's. */
void element_convert(element *e, const element *shape);

/* Zeros of a scalar or vector type. */
element element_zero(vkp_type type);

/* What an expression sees. x is not widened, so twins choose their own precision. */
typedef struct scope {
    const element *x;
    const element *a;
    const element *b;
    int64_t i;
    element operands[VKP_MAX_OPERANDS];
    element values[VKP_MAX_FUSED_VALUES];
    float matrix[16]; /* the value that is a mat4, if there is one */
    element segment_operands[VKP_MAX_OPERANDS];
    int64_t position; /* within the segment */
    int64_t segment;
} scope;

/* The result is converted to the type needed. */
typedef element expression_twin(const scope *s);

/* Does the whole work of a kernel for n elements or workgroups. */
typedef void kernel_twin(const vkp_kernel_desc *kernel, uint64_t n);

#define ELEMENT(...) ((element){sizeof((number[]){__VA_ARGS__}) / sizeof(number), {__VA_ARGS__}})

/* Both return glsl, which must outlive the test. A later twin of the same text wins. */
const char *twin(const char *glsl, expression_twin *function);
const char *twin_kernel(const char *glsl, kernel_twin *function);

/* Defines name(), which returns glsl. The rest are the scalars of its value in the scope s. */
#define TWIN(name, glsl, ...)                                                                      \
    static element name##_twin(const scope *s VKPI_MAYBE_UNUSED) {                                 \
        return ELEMENT(__VA_ARGS__);                                                               \
    }                                                                                              \
    static const char *name(void) {                                                                \
        return twin(glsl, name##_twin);                                                            \
    }

static inline double real_at(const element *e, uint32_t component) {
    return number_real(e->at[component]);
}

static inline uint64_t bits_at(const element *e, uint32_t component) {
    return e->at[component].bits;
}

/* Null for null; a text without a twin fails the test. */
expression_twin *twin_of(const char *glsl);
kernel_twin *twin_of_kernel(const char *glsl);

#endif
