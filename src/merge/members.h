/* A merger's list of members, and the kinds that they use. */
#ifndef VKPI_MERGE_MEMBERS_H
#define VKPI_MERGE_MEMBERS_H

#include "merge/member.h"

#include <vkprim/merger.h>

typedef struct vkpi_members {
    const vkpi_host *host;
    VKPI_ARRAY(vkpi_member *) list;
    const vkpi_kind *kinds[VKP_MAX_KINDS];
    uint32_t kind_uses[VKP_MAX_KINDS];
    uint32_t kind_count;
    size_t access_count;
} vkpi_members;

vkp_result vkpi_require_member_count(uint64_t count);

/* Appends member if index is the count, and else replaces one, which is returned in replaced for
 * the caller to free. On success the list owns member; on failure nothing changes. */
vkp_result vkpi_members_put(vkpi_members *members, uint32_t index, vkpi_member *member,
                            vkpi_member **replaced);

void vkpi_members_truncate(vkpi_members *members, size_t count);

#endif
