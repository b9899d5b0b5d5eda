/* Element types, views and scalar values: plain data that any thread may copy and use. */
#ifndef VKPRIM_TYPES_H
#define VKPRIM_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vkprim/result.h>

VKP_BEGIN_DECLS

/* A scalar below, a VKP_VECTOR of one, or VKP_BYTES. 0 is no type. */
typedef uint32_t vkp_type;

enum {
    VKP_I8 = 1,
    VKP_U8,
    VKP_I16,
    VKP_U16,
    VKP_I32,
    VKP_U32,
    VKP_I64,
    VKP_U64,
    VKP_F16,
    VKP_F32,
    VKP_F64,
    VKP_BYTE, /* a record of one byte */
    /* The upper half of an f32. It is computed with as f32, and rounded once when it is stored. It
     * makes no vector, accumulator or kernel's view. */
    VKP_BF16,
    /* 16 floats, column by column. Only for a named value, which is then a mat4. */
    VKP_MAT4
};

/* 2 to 4 tightly packed scalars, handled per component. */
#define VKP_VECTOR(scalar, components) ((vkp_type)(scalar) | ((vkp_type)(components)-1U) << 4)

/* An opaque record of 1 to VKP_MAX_RECORD_SIZE bytes, which can be moved but not computed with.
 * Records whose size, address or stride is no multiple of 4 need what VKP_U8 needs. */
#define VKP_BYTES(size)                                                                            \
    ((uint64_t)(size)-1U < VKP_MAX_RECORD_SIZE ? VKP_VECTOR(VKP_BYTE, size) : 0U)
#define VKP_MAX_RECORD_SIZE (1U << 28)

static inline vkp_type vkp_type_scalar(vkp_type type) {
    return type & 15U;
}

static inline uint32_t vkp_type_components(vkp_type type) {
    return (type >> 4) + 1;
}

/* In bytes; 0 for an invalid type. */
static inline uint32_t vkp_type_size(vkp_type type) {
    static const uint8_t scalar_sizes[16] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 1, 2, 64};
    uint32_t most = vkp_type_scalar(type) < VKP_BYTE ? 4 : 1;
    bool valid = vkp_type_components(type) <= most || vkp_type_scalar(type) == VKP_BYTE;
    return valid ? scalar_sizes[vkp_type_scalar(type)] * vkp_type_components(type) : 0;
}

static inline bool vkp_type_is_float(vkp_type type) {
    return (vkp_type_scalar(type) >= VKP_F16 && vkp_type_scalar(type) <= VKP_F64) ||
           type == VKP_BF16;
}

static inline bool vkp_type_is_integer(vkp_type type) {
    return vkp_type_scalar(type) >= VKP_I8 && vkp_type_scalar(type) <= VKP_U64;
}

/* True for signed integers only. */
static inline bool vkp_type_is_signed(vkp_type type) {
    return vkp_type_is_integer(type) && type % 2 == 1;
}

/* "f32", "u8x3", "bytes" for any record, or "none". The text is static. */
VKP_API const char *vkp_type_name(vkp_type type);

/* Elements in device memory. A view owns nothing: its memory must outlive all work that uses it.
 * Views are checked when a member is added. A zeroed view means "not given". */
typedef struct vkp_view {
    uint64_t base;   /* device address of the memory that the view must stay within */
    uint64_t size;   /* bytes of that memory */
    uint64_t offset; /* bytes from base to the first element; a multiple of the scalar size */
    uint64_t count;  /* elements; may be 0 */
    uint32_t stride; /* bytes from one element to the next; 0 for tightly packed */
    vkp_type type;
} vkp_view;

/* count packed elements at a device address of the application's. */
VKP_API vkp_view vkp_view_at(uint64_t address, vkp_type type, uint64_t count);

/* Elements first to first + count - 1. A slice past the view's end is refused when it is used. */
VKP_API vkp_view vkp_view_slice(vkp_view view, uint64_t first, uint64_t count);

/* The field of the given type that lies offset bytes into each element of records. */
VKP_API vkp_view vkp_view_field(vkp_view records, vkp_type type, uint32_t offset);

/* A scalar argument: a constant, or an element that earlier work leaves in device memory.
 * Changing it compiles nothing. A zeroed value means "not given". */
typedef struct vkp_value {
    vkp_type type;
    uint64_t bits[8]; /* the constant, laid out as in memory */
    vkp_view source;  /* if given, its first element is read when the member runs */
} vkp_value;

/* Copies a constant of at most 32 bytes, or a VKP_MAT4, from data. */
VKP_API vkp_value vkp_value_of(vkp_type type, const void *data);
VKP_API vkp_value vkp_value_from(vkp_view source);
VKP_API vkp_value vkp_i32(int32_t value);
VKP_API vkp_value vkp_u32(uint32_t value);
VKP_API vkp_value vkp_i64(int64_t value);
VKP_API vkp_value vkp_u64(uint64_t value);
VKP_API vkp_value vkp_f32(float value);
VKP_API vkp_value vkp_f64(double value);
VKP_API vkp_value vkp_mat4(const float columns[16]);

/* A value that the user's GLSL knows by name. Names are GLSL identifiers that start with neither
 * vkp_, VKP_ nor gl_, and are none of those that the GLSL has already, such as i. Lists of named
 * things end at the first null name. */
typedef struct vkp_named_value {
    const char *name;
    vkp_value value;
} vkp_named_value;

VKP_END_DECLS

#endif
