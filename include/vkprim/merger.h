/* The merger packs members (primitives and users' kernels) into shared dispatches, with as few
 * barriers as their dependencies allow. It fuses members that walk the same elements into one
 * pass, and chains small ones. The result has the bits of running them one by one in the order
 * added.
 *
 * Each primitive's header has three functions: vkp_merger_add_X appends a member, vkp_merger_set_X
 * replaces the member with that index (counted from 0 in the order added), and vkp_X runs it alone
 * and blocks. All three copy what they need from the descriptor, strings included. Each descriptor
 * has an optional name, for messages, and all but an external one an optional count: a view of one
 * 32- or 64-bit integer, read on the device, that says how many elements to process. It is clamped
 * to the views.
 *
 * One thread at a time may use a merger; different mergers are independent. A call that fails
 * leaves the merger as it was. */
#ifndef VKPRIM_MERGER_H
#define VKPRIM_MERGER_H

#include <vkprim/context.h>

VKP_BEGIN_DECLS

#define VKP_MAX_MEMBERS (1U << 20)
/* Members are of one kind if they differ only in sizes, addresses, strides and values. A
 * multi-pass member counts once for each sort of pass. */
#define VKP_MAX_KINDS 256U
/* Elements in one view. Without shaderInt64, users' GLSL also has int where the headers say
 * int64_t. */
#define VKP_MAX_COUNT (UINT64_C(1) << 40)
#define VKP_MAX_COUNT_WITHOUT_INT64 (UINT64_C(1) << 30)

typedef struct vkp_merger vkp_merger;

typedef struct vkp_merger_desc {
    const char *name; /* optional, copied: labels the commands in debuggers */
    /* For comparison: each member gets its own shader and dispatch, without needless barriers. */
    bool separate;
} vkp_merger_desc;

/* desc may be null. */
VKP_API vkp_result vkp_merger_create(vkp_context *context, const vkp_merger_desc *desc,
                                     vkp_merger **merger);

/* Work recorded from the merger must have finished. Null is allowed. */
VKP_API void vkp_merger_destroy(vkp_merger *merger);

/* Appends copies of the members that other, of the same context, has now. */
VKP_API vkp_result vkp_merger_add_merger(vkp_merger *merger, const vkp_merger *other);

/* Gives a view of count packed elements that hold data only within a run, from the first member
 * that writes them to the last that reads them. It serves members of this merger alone, and can be
 * sliced like any view. It takes scratch only as far as members use it, and none if fusion makes it
 * needless. */
VKP_API vkp_result vkp_merger_temporary(vkp_merger *merger, vkp_type type, uint64_t count,
                                        vkp_view *view);

/* Removes all members and temporaries. Earlier recordings stay valid. */
VKP_API void vkp_merger_clear(vkp_merger *merger);

/* Also the index of the next member to be added. */
VKP_API uint32_t vkp_merger_member_count(const vkp_merger *merger);

/* Makes later builds use this packed, 16-byte-aligned memory instead of allocating scratch. It may
 * hold garbage, must not overlap any member's views, and must have vkp_merger_info.scratch_size
 * bytes. A zeroed view goes back to allocating. */
VKP_API vkp_result vkp_merger_set_scratch(vkp_merger *merger, vkp_view scratch);

/* Schedules, compiles and allocates what the changes since the last build need; without changes
 * it does nothing. It submits nothing, and earlier recordings keep their own arguments. The first
 * build with a set of kinds settles the shaders' fusions, so later ones compile nothing. */
VKP_API vkp_result vkp_merger_build(vkp_merger *merger);

/* Numbers a merger's recordings from 1 upwards. */
typedef uint64_t vkp_ticket;

/* Records the built merger outside a render pass. Never compiles, allocates, submits or waits.
 * It starts with a barrier against earlier compute shaders and changes the bound compute pipeline
 * and the push constants. It calls external members' callbacks. The recording can be replayed until
 * it is retired. ticket is optional. */
VKP_API vkp_result vkp_merger_record(vkp_merger *merger, VkCommandBuffer command_buffer,
                                     vkp_ticket *ticket);

/* Once a recording has finished: the first fault that the device found in the data (a bad index,
 * bad offsets, an overflow), or VKP_OK. Recordings of one build share their faults, and asking
 * clears them. */
VKP_API vkp_result vkp_merger_status(vkp_merger *merger, vkp_ticket ticket);

/* Promises that all recordings up to ticket have finished and will not be replayed, so that later
 * builds can reuse their memory. Until then each recorded build keeps its own. */
VKP_API void vkp_merger_retire(vkp_merger *merger, vkp_ticket ticket);

/* Builds, submits, waits and returns the status. Results are then visible to the host. */
VKP_API vkp_result vkp_merger_run(vkp_merger *merger);

/* Like vkp_merger_run, but runs samples * runs_per_sample times back to back, and writes each
 * sample's device time for one run to microseconds[samples]. */
VKP_API vkp_result vkp_merger_time(vkp_merger *merger, uint32_t samples, uint32_t runs_per_sample,
                                   double *microseconds);

typedef struct vkp_fault {
    vkp_result result;
    uint32_t member;
    /* The first bad index's position, the first bad segment, a kernel's first bad element or
     * workgroup, or the capacity that overflowed. */
    uint64_t position;
} vkp_fault;

/* The details of what the latest status, run or time call found on the device. */
VKP_API vkp_fault vkp_merger_fault(const vkp_merger *merger);

typedef struct vkp_merger_info {
    uint32_t members;
    uint32_t dispatches;
    uint32_t barriers;   /* between dispatches */
    uint64_t total_size; /* the members' element counts, summed */
    uint64_t workgroups;
    uint64_t scratch_size; /* bytes that may hold garbage, temporaries included */
    uint64_t table_size;   /* bytes of arguments, offset tree and counters, for each build */
} vkp_merger_info;

/* These three schedule the members but make no shader or pipeline. Text belongs to the merger, and
 * is valid until the next call on it. */
VKP_API vkp_result vkp_merger_get_info(vkp_merger *merger, vkp_merger_info *info);
/* The generated GLSL: one shader after another, each starting at its #version line. Users' code
 * follows as shaders of its own, and showing it starts shaderc where that is allowed. */
VKP_API vkp_result vkp_merger_source(vkp_merger *merger, const char **text);
/* The dispatches, their offset trees, what was fused, and the reason for each barrier or split. */
VKP_API vkp_result vkp_merger_explain(vkp_merger *merger, const char **text);

VKP_END_DECLS

#endif
