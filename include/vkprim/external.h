/* The application's own commands as a member: a pipeline from Slang or HLSL, or a copy from an
 * image. merger.h describes the three functions, and the field name. */
#ifndef VKPRIM_EXTERNAL_H
#define VKPRIM_EXTERNAL_H

#include <vkprim/kernel.h>

VKP_BEGIN_DECLS

#define VKP_MAX_EXTERNAL_VIEWS 16

typedef struct vkp_external_view {
    vkp_view view;
    vkp_access access;
} vkp_external_view;

/* Where one of the views is in this build. */
typedef struct vkp_external_place {
    uint64_t address; /* of its first element */
    /* For a temporary in scratch that the merger allocated: a buffer for storage, transfers and
     * indirect commands, and the first element's offset in it. Otherwise null and 0. The temporary
     * itself starts at a multiple of 256 bytes there, which suits any descriptor. */
    VkBuffer buffer;
    uint64_t offset;
} vkp_external_place;

/* Records the commands, on the thread that records or runs the merger, which it must not call.
 * places has an entry for each view. It may bind what it likes, but must leave no render pass open.
 */
typedef void vkp_record_function(void *user, VkCommandBuffer command_buffer,
                                 const vkp_external_place *places);

typedef struct vkp_external_desc {
    vkp_record_function *record;
    void *user; /* not copied, so it must last as long as the member */
    /* All that the commands touch and other members do too, up to the first zeroed view. The merger
     * orders the commands by these and places the barriers. Those of images remain yours. */
    vkp_external_view views[VKP_MAX_EXTERNAL_VIEWS];
    /* The stages in which the commands touch the views. 0 means the compute shader's. */
    VkPipelineStageFlags stages;
    const char *name;
} vkp_external_desc;

VKP_API vkp_result vkp_merger_add_external(vkp_merger *merger, const vkp_external_desc *desc);
VKP_API vkp_result vkp_merger_set_external(vkp_merger *merger, uint32_t member,
                                           const vkp_external_desc *desc);
VKP_API vkp_result vkp_external(vkp_context *context, const vkp_external_desc *desc);

VKP_END_DECLS

#endif
