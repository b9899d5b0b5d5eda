/* Turns all sprites into one indirect draw of the visible ones, far to near, on the device. */
#ifndef HOST_APPLICATION_CULLING_H
#define HOST_APPLICATION_CULLING_H

#include "memory.h"
#include "scene.h"

typedef struct culling {
    buffer sprites;   /* all of them */
    buffer depths;    /* of the visible ones */
    buffer indices;   /* of the visible ones */
    buffer instances; /* the visible ones in drawing order: a vertex buffer */
    buffer draw;      /* a VkDrawIndirectCommand */
    vkp_merger *merger;
    vkp_select_desc keep_visible;
} culling;

culling culling_create(const device *gpu, const sprite sprites[SPRITES]);
void culling_destroy(const device *gpu, const culling *pass);

/* Fills instances and draw, with the barriers that drawing from them needs. */
vkp_ticket culling_record(culling *pass, VkCommandBuffer commands, camera eye);

#endif
