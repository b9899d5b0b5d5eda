/* Puts each member at the earliest level after all that it depends on. A barrier parts levels. */
#ifndef VKPI_MERGE_SCHEDULE_H
#define VKPI_MERGE_SCHEDULE_H

#include "merge/members.h"

typedef struct vkpi_start {
    uint32_t level;   /* of its first stage; the others follow one a level */
    uint32_t blocker; /* unless level is 0, the member that it waits for */
} vkpi_start;

/* Fills in starts, one for each member. */
vkp_result vkpi_schedule(const vkpi_members *members, vkpi_start *starts);

#endif
