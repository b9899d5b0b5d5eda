/* How a primitive turns its descriptor into a member: it binds its views, then describes each stage
 * as lines of GLSL and arguments. It never calls Vulkan. */
#ifndef VKPI_OPS_LOWERING_H
#define VKPI_OPS_LOWERING_H

#include "base/numbers.h"
#include "base/types.h"
#include "merge/member.h"
#include "tuning/profile.h"

/* A checked view. Its type is 0 if it was not given. */
typedef struct vkpi_span {
    uint64_t address;
    uint64_t count;
    uint32_t stride;
    vkp_type type;
    bool in_scratch; /* the address is an offset into the member's scratch */
} vkpi_span;

/* A checked value: in device memory unless address is 0. */
typedef struct vkpi_value {
    vkp_type type;
    uint64_t address;
    uint64_t bits[4];
} vkpi_value;

/* A number of elements, which an integer on the device may lower. */
typedef struct vkpi_count {
    uint64_t most;
    vkpi_span source;
} vkpi_count;

typedef struct vkpi_use {
    const char *role;
    vkpi_span span;
    uint32_t flags;
    vkpi_footprint footprint;
} vkpi_use;

enum {
    VKPI_MAX_USES = 40
};

typedef struct vkpi_lowering {
    const vkpi_profile *profile;
    const vkpi_policy *policy;
    vkpi_registry *kinds;
    vkpi_recipe recipe;
    vkpi_text arguments;
    size_t stage_arguments_at;
    VKPI_ARRAY(vkpi_stage) stages;
    vkpi_use uses[VKPI_MAX_USES];
    uint32_t use_count;
    bool in_place; /* an output is one of the inputs */
    uint64_t size; /* these three as in vkpi_member */
    uint64_t scratch_size;
    uint64_t fault_positions;
} vkpi_lowering;

void vkpi_lowering_init(vkpi_lowering *l, const vkpi_profile *profile, vkpi_registry *kinds);
void vkpi_lowering_destroy(vkpi_lowering *l);
void vkpi_lowering_start(vkpi_lowering *l);
vkp_result vkpi_lowering_finish(vkpi_lowering *l, const char *primitive, const char *name,
                                vkpi_member **member);

/* Binding (binding.c) checks a view, and notes what the member reads and writes. */

enum {
    VKPI_WRITES = 1 << 0,
    VKPI_OPTIONAL = 1 << 1,
    VKPI_EXACT = 1 << 2,   /* no longer than the length asked for */
    VKPI_RECORDS = 1 << 3, /* VKP_BYTES too, beside scalars and vectors */
    VKPI_SCALAR = 1 << 4,
    VKPI_INTEGER = 1 << 5,
    VKPI_WIDE = 1 << 6, /* 32 or 64 bits */
    /* Views with one of these in common may be the same elements, if at most one is written. */
    VKPI_IN_PLACE = 1 << 7,
    VKPI_IN_SECOND_PLACE = 1 << 8,
    VKPI_ANY_PLACE = 1 << 9, /* likewise, but both may be written */
    VKPI_INDICES = VKPI_SCALAR | VKPI_INTEGER
};

#define VKPI_WHOLE UINT64_MAX

/* Unless length is VKPI_WHOLE, the view must have that many elements, and the span has no more. */
vkp_result vkpi_bind(vkpi_lowering *l, const vkp_view *view, const char *role, uint32_t flags,
                     uint64_t length, vkpi_span *span);

/* type is the one required, or 0 for any. */
vkp_result vkpi_bind_value(vkpi_lowering *l, const vkp_value *value, const char *role,
                           uint32_t flags, vkp_type type, vkpi_value *bound);
vkp_result vkpi_bind_count(vkpi_lowering *l, const vkp_view *source, uint64_t most,
                           vkpi_count *count);

vkp_result vkpi_require_features(const vkpi_lowering *l, vkpi_features features, const char *role,
                                 const char *purpose);
vkp_result vkpi_require_type(const vkpi_lowering *l, vkp_type type, const char *role,
                             uint32_t flags);
vkp_result vkpi_require_same_type(const vkpi_span *span, const char *role, vkp_type type,
                                  const char *other_role);

/* Fails if the span's integers cannot hold each position below count. */
vkp_result vkpi_require_positions(const vkpi_span *span, const char *role, uint64_t count);

vkpi_span vkpi_take_scratch(vkpi_lowering *l, vkp_type type, uint64_t count);

static inline void vkpi_may_fault_below(vkpi_lowering *l, uint64_t position) {
    l->fault_positions = vkpi_max(l->fault_positions, position + 1);
}

/* Stages. */

/* For vkpi_kind_needs.family. */
enum {
    VKPI_SMALL_SORTS = 1,
    VKPI_SORT_MOVES,
    VKPI_GATHER_GROUPING,
    VKPI_GATHER_RESTORING
};

void vkpi_begin_stage(vkpi_lowering *l, uint32_t workgroup_size);
vkp_result vkpi_end_stage(vkpi_lowering *l, uint64_t groups, uint64_t counter_words);

/* What any stage may have in vkp_shared, whatever else joins its program. */
uint32_t vkpi_shared_words_limit(const vkpi_lowering *l, uint32_t workgroup_size);

/* See vkpi_line. The arguments may not be left out, so pass 0 for none. */
#define VKPI_LINE(l, format, name, ...)                                                            \
    vkpi_recipe_add(&(l)->recipe, (vkpi_line){format, name, {__VA_ARGS__}})

static inline uint32_t vkpi_string(vkpi_lowering *l, const char *string) {
    return vkpi_recipe_string(&l->recipe, string);
}

/* All names and texts below are static. */

static inline void vkpi_glsl(vkpi_lowering *l, const char *text) {
    VKPI_LINE(l, text, NULL, 0);
}

#define VKPI_INCLUDE(l, file) vkpi_glsl(l, "#include \"" file "\"\n")

static inline void vkpi_define(vkpi_lowering *l, const char *name, uint32_t value) {
    VKPI_LINE(l, "#define $n $u0\n", name, value);
}

static inline void vkpi_define_type(vkpi_lowering *l, const char *name, vkp_type type) {
    VKPI_LINE(l, "#define $n $t0\n", name, type);
}

/* Arguments (arguments.c). Each declares a global of the kind, and adds its value to the record. */

void vkpi_pass_u32(vkpi_lowering *l, const char *name, uint32_t value);
void vkpi_pass_u64(vkpi_lowering *l, const char *name, uint64_t value);
void vkpi_pass_span(vkpi_lowering *l, const char *name, const vkpi_span *span);
void vkpi_pass_count(vkpi_lowering *l, const vkpi_count *count); /* as k_count */
void vkpi_pass_value(vkpi_lowering *l, const char *name, const vkpi_value *value);

/* Here the name is the user's, and need not be static. */
void vkpi_pass_user_value(vkpi_lowering *l, const char *name, const vkpi_value *value);

/* The global is the value's address, which for a constant is 16-byte aligned and has all its bits.
 */
void vkpi_pass_value_address(vkpi_lowering *l, const char *name, const vkpi_value *value);

#endif
