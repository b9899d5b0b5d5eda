/* The user's own GLSL as a member.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_KERNEL_H
#define VKPRIM_KERNEL_H

#include <vkprim/merger.h>

VKP_BEGIN_DECLS

#define VKP_MAX_KERNEL_VIEWS 16
#define VKP_MAX_KERNEL_VALUES 16

typedef enum vkp_access {
    VKP_READ,
    VKP_WRITE,
    VKP_READ_WRITE
} vkp_access;

/* The body uses it as an array: name[index], with any integer index, and name.length(), an
 * int64_t. An index outside the view touches nothing and is reported as VKP_ERROR_INDEX. GLSL's
 * atomic functions take the 32- and 64-bit integers of a view that is written. */
typedef struct vkp_kernel_view {
    const char *name;
    vkp_view view; /* scalars or vectors */
    vkp_access access;
} vkp_kernel_view;

typedef struct vkp_kernel_desc {
    /* Statements, run for each int64_t i below the int64_t n, in no order; return is allowed.
     * It is plain GLSL: narrow integers are not promoted, and 3000000000l and 0.1lf need their
     * suffixes. */
    const char *body;
    /* Optional: functions, constants, structs and macros, private to this kernel. */
    const char *helpers;
    /* A view that is written may be the very same view as another, but not overlap it otherwise. */
    vkp_kernel_view views[VKP_MAX_KERNEL_VIEWS];
    vkp_named_value values[VKP_MAX_KERNEL_VALUES];
    /* n, before count lowers it. Unless per_workgroup, 0 takes the first view's length: where a
     * size that you compute may be 0, slice that view instead. */
    uint64_t size;
    /* A whole workgroup runs the body for each i. It also sees the uint lane, which is below
     * VKP_WORKGROUP_SIZE, and may use barrier(), which covers its views too, vkp_shared and the
     * functions of vkprim/arithmetic.glsl, such as vkp_workgroup_sum. */
    bool per_workgroup;
    /* The words of uint vkp_shared[] that the body uses. It starts as garbage, and an index past
     * it is reported as VKP_ERROR_INDEX. Kernels declare no shared memory of their own, since all
     * members of a dispatch use the same. */
    uint32_t shared_words;
    /* Optional power of two. Any but vkp_device_info.workgroup_size costs a dispatch. */
    uint32_t workgroup_size;
    vkp_view count;
    const char *name;
} vkp_kernel_desc;

VKP_API vkp_result vkp_merger_add_kernel(vkp_merger *merger, const vkp_kernel_desc *desc);
VKP_API vkp_result vkp_merger_set_kernel(vkp_merger *merger, uint32_t member,
                                         const vkp_kernel_desc *desc);
VKP_API vkp_result vkp_kernel(vkp_context *context, const vkp_kernel_desc *desc);

VKP_END_DECLS

#endif
