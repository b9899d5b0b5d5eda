/* A world of overlapping coloured squares, and what a camera should see of it. */
#ifndef HOST_APPLICATION_SCENE_H
#define HOST_APPLICATION_SCENE_H

#include <stdint.h>

enum {
    SPRITES = 20000,
    WORLD_SIZE = 1024, /* pixels */
    VIEW_SIZE = 256,   /* pixels */
    VIEW_PIXELS = VIEW_SIZE * VIEW_SIZE
};

typedef struct sprite {
    int32_t x, y, size;
    float depth;
    uint32_t rgba;
} sprite;
_Static_assert(sizeof(sprite) == 20, "sprites are gathered as 20-byte records");

/* The world position of the picture's top left pixel. */
typedef struct camera {
    int32_t x, y;
} camera;

void scene_generate(sprite sprites[SPRITES]);

/* The picture by a depth buffer on the host, with neither culling nor sorting. */
void scene_paint(const sprite sprites[SPRITES], camera eye, uint32_t pixels[VIEW_PIXELS]);

#endif
