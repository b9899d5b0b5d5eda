#include "scene.h"

#include "example.h"

#include <math.h>
#include <stdlib.h>

void scene_generate(sprite sprites[SPRITES]) {
    for (int i = 0; i < SPRITES; i++) {
        sprites[i].x = (int32_t)random_below(WORLD_SIZE);
        sprites[i].y = (int32_t)random_below(WORLD_SIZE);
        sprites[i].size = 2 + (int32_t)random_below(20);
        sprites[i].depth = (float)random_below(64) / 8; /* many ties, to show a stable sort */
        sprites[i].rgba = 0xFF000000 | random_below(1 << 24);
    }
}

static void paint_sprite(const sprite *square, camera eye, uint32_t *pixels, float *depths) {
    for (int y = square->y - eye.y; y < square->y - eye.y + square->size; y++)
        for (int x = square->x - eye.x; x < square->x - eye.x + square->size; x++) {
            int pixel = y * VIEW_SIZE + x;
            bool inside = x >= 0 && x < VIEW_SIZE && y >= 0 && y < VIEW_SIZE;
            if (inside && square->depth <= depths[pixel]) {
                depths[pixel] = square->depth;
                pixels[pixel] = square->rgba;
            }
        }
}

void scene_paint(const sprite sprites[SPRITES], camera eye, uint32_t pixels[VIEW_PIXELS]) {
    float *depths = allocate(VIEW_PIXELS, sizeof *depths);
    for (int pixel = 0; pixel < VIEW_PIXELS; pixel++) {
        depths[pixel] = INFINITY;
        pixels[pixel] = 0;
    }
    for (int i = 0; i < SPRITES; i++)
        paint_sprite(&sprites[i], eye, pixels, depths);
    free(depths);
}
