/* A splat renderer that bins by tiles: projects translucent spheres, culls them, lists those that
 * touch each tile from far to near, and paints each pixel from its tile's list. The numbers of
 * visible splats and of list entries stay on the device.
 *
 * Usage: splats [picture.ppm] */
#include "example.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SPLATS = 6000,
    SIDE = 256, /* of the picture, in pixels */
    TILE = 16,
    TILES = (SIDE / TILE) * (SIDE / TILE),
    TILE_BITS = 8,
    MAX_ENTRIES = 4 * SPLATS /* past it, the run returns VKP_ERROR_CAPACITY */
};
static const float NEAR_DEPTH = 0.5F;
static const float FOCAL_LENGTH = 192;

/* Looks down on the origin at a slant. w is the depth, and x / w and y / w are in pixels. */
static const float CAMERA[4][4] = {
    {192, 0, 0, 0}, {-96, -216, 0, -0.75F}, {80, -64, 0, 0.625F}, {192, 192, 0, 1.5F}};

typedef struct state {
    float spheres[SPLATS][4]; /* the centre and the radius */
    float colours[SPLATS][3];
    float pixels[SIDE * SIDE][3];
    uint32_t visible_count, entry_count;
} state;

/* Each splat on the screen. */
typedef struct projection {
    vkp_view circles; /* x, y and the radius */
    vkp_view depths;
    vkp_view boxes; /* the first column and row of tiles, and how many of each */
} projection;

static projection add_projection(vkp_merger *merger, vkp_view spheres) {
    projection screen = {temporary(merger, VKP_VECTOR(VKP_F32, 3), SPLATS),
                         temporary(merger, VKP_F32, SPLATS),
                         temporary(merger, VKP_VECTOR(VKP_U32, 4), SPLATS)};
    vkp_kernel_desc project = {.views = {{"spheres", spheres, VKP_READ},
                                         {"circles", screen.circles, VKP_WRITE},
                                         {"depths", screen.depths, VKP_WRITE},
                                         {"boxes", screen.boxes, VKP_WRITE}},
                               .values = {{"camera", vkp_mat4((const float *)CAMERA)},
                                          {"focal_length", vkp_f32(FOCAL_LENGTH)},
                                          {"side", vkp_f32(SIDE)},
                                          {"tile", vkp_f32(TILE)}},
                               .body = "vec4 p = camera * vec4(spheres[i].xyz, 1.0);\n"
                                       "vec3 c = vec3(p.xy, focal_length * spheres[i].w) / p.w;\n"
                                       "vec2 first = floor(clamp(c.xy - c.z, 0.0, side) / tile);\n"
                                       "vec2 end = ceil(clamp(c.xy + c.z, 0.0, side) / tile);\n"
                                       "circles[i] = c;\n"
                                       "depths[i] = p.w;\n"
                                       "boxes[i] = uvec4(first, end - first);"};
    check(vkp_merger_add_kernel(merger, &project));
    return screen;
}

/* Returns the numbers of the visible splats, from far to near. */
static vkp_view add_culling(vkp_merger *merger, projection screen, vkp_view visible_count) {
    vkp_view visible = temporary(merger, VKP_U32, SPLATS);
    vkp_view depths = temporary(merger, VKP_F32, SPLATS);
    vkp_select_desc cull = {.input = screen.depths,
                            .where = "x > near && box.z * box.w > 0",
                            .fusion.operands = {{"box", screen.boxes}},
                            .fusion.values = {{"near", vkp_f32(NEAR_DEPTH)}},
                            .output = depths,
                            .positions = visible,
                            .selected = visible_count};
    check(vkp_merger_add_select(merger, &cull));

    vkp_sort_desc far_to_near = {.keys = depths,
                                 .descending = true,
                                 .values = visible,
                                 .output_values = visible,
                                 .count = visible_count};
    check(vkp_merger_add_sort(merger, &far_to_near));
    return visible;
}

/* Tile t's splats are entries starts[t] to starts[t + 1] - 1. */
typedef struct bins {
    vkp_view entries;
    vkp_view starts;
} bins;

static bins add_binning(vkp_merger *merger, vkp_view boxes, vkp_view visible,
                        vkp_view visible_count, vkp_view entry_count) {
    bins result = {temporary(merger, VKP_U32, MAX_ENTRIES), temporary(merger, VKP_U32, TILES + 1)};
    vkp_view areas = temporary(merger, VKP_U32, SPLATS);
    vkp_view ranks = temporary(merger, VKP_U32, MAX_ENTRIES);
    vkp_view tiles = temporary(merger, VKP_U32, MAX_ENTRIES);
    vkp_view every_tile = temporary(merger, VKP_U32, TILES + 1);

    vkp_map_desc count_tiles = {.input = boxes,
                                .fusion = {.indices = visible, .map = "x.z * x.w"},
                                .count = visible_count,
                                .output = areas};
    check(vkp_merger_add_map(merger, &count_tiles));

    vkp_expand_desc one_for_each_tile = {.input = visible,
                                         .counts = areas,
                                         .count = visible_count,
                                         .output = result.entries,
                                         .ranks = ranks,
                                         .written = entry_count};
    check(vkp_merger_add_expand(merger, &one_for_each_tile));

    /* An entry's rank picks a tile of its splat's box. The sort is stable, so each tile keeps the
     * order of depth. */
    vkp_sort_desc by_tile = {.keys = boxes,
                             .fusion = {.indices = result.entries,
                                        .map = "(x.y + rank / x.z) * columns + x.x + rank % x.z",
                                        .operands = {{"rank", ranks}},
                                        .values = {{"columns", vkp_u32(SIDE / TILE)}}},
                             .bit_count = TILE_BITS,
                             .values = result.entries,
                             .count = entry_count,
                             .output = tiles,
                             .output_values = temporary(merger, VKP_U32, MAX_ENTRIES)};
    check(vkp_merger_add_sort(merger, &by_tile));
    result.entries = by_tile.output_values;

    check(vkp_merger_add_map(merger, &(vkp_map_desc){.fusion.map = "i", .output = every_tile}));
    vkp_search_desc find_ranges = {
        .keys = tiles, .key_count = entry_count, .input = every_tile, .lower = result.starts};
    check(vkp_merger_add_search(merger, &find_ranges));
    return result;
}

static void add_frame(vkp_merger *merger, const vkp_buffer *buffer) {
    vkp_view visible_count = FIELD(buffer, visible_count, VKP_U32);
    projection screen = add_projection(merger, FIELD(buffer, spheres, VKP_VECTOR(VKP_F32, 4)));
    vkp_view visible = add_culling(merger, screen, visible_count);
    bins lists = add_binning(merger, screen.boxes, visible, visible_count,
                             FIELD(buffer, entry_count, VKP_U32));

    vkp_kernel_desc paint = {
        .views = {{"pixels", FIELD(buffer, pixels, VKP_VECTOR(VKP_F32, 3)), VKP_WRITE},
                  {"colours", FIELD(buffer, colours, VKP_VECTOR(VKP_F32, 3)), VKP_READ},
                  {"circles", screen.circles, VKP_READ},
                  {"entries", lists.entries, VKP_READ},
                  {"starts", lists.starts, VKP_READ}},
        .values = {{"side", vkp_u32(SIDE)}, {"tile", vkp_u32(TILE)}},
        .body = "uvec2 pixel = uvec2(uint(i) % side, uint(i) / side);\n"
                "uint t = pixel.y / tile * (side / tile) + pixel.x / tile;\n"
                "vec3 colour = vec3(0.0);\n"
                "for (uint e = starts[t]; e < starts[t + 1]; e++) {\n"
                "    vec3 c = circles[entries[e]];\n"
                "    float cover = max(1.0 - distance(vec2(pixel), c.xy) / c.z, 0.0);\n"
                "    colour = mix(colour, colours[entries[e]], cover);\n"
                "}\n"
                "pixels[i] = colour;"};
    check(vkp_merger_add_kernel(merger, &paint));
}

typedef struct circle {
    float x, y, radius, depth;
    int splat;
} circle;

static circle project_on_host(const float sphere[4], int splat) {
    float p[4];
    for (int row = 0; row < 4; row++)
        p[row] = CAMERA[0][row] * sphere[0] + CAMERA[1][row] * sphere[1] +
                 CAMERA[2][row] * sphere[2] + CAMERA[3][row];
    return (circle){p[0] / p[3], p[1] / p[3], FOCAL_LENGTH * sphere[3] / p[3], p[3], splat};
}

static int farther_first(const void *first, const void *second) {
    const circle *a = first, *b = second;
    if (a->depth == b->depth)
        return a->splat - b->splat;
    return a->depth > b->depth ? -1 : 1;
}

static void paint_on_host(circle c, const float colour[3], float (*pixels)[3]) {
    for (int y = (int)fmaxf(c.y - c.radius, 0); y < SIDE && (float)y < c.y + c.radius; y++) {
        for (int x = (int)fmaxf(c.x - c.radius, 0); x < SIDE && (float)x < c.x + c.radius; x++) {
            float cover = fmaxf(1 - hypotf((float)x - c.x, (float)y - c.y) / c.radius, 0);
            float *pixel = pixels[y * SIDE + x];
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] += cover * (colour[channel] - pixel[channel]);
        }
    }
}

/* The same picture in plain C, without tiles. */
static void verify(const state *frame) {
    circle *circles = allocate(SPLATS, sizeof *circles);
    float(*pixels)[3] = allocate(SIDE * SIDE, sizeof *pixels);
    for (int splat = 0; splat < SPLATS; splat++)
        circles[splat] = project_on_host(frame->spheres[splat], splat);
    qsort(circles, SPLATS, sizeof *circles, farther_first);
    for (int k = 0; k < SPLATS && circles[k].depth > NEAR_DEPTH; k++)
        paint_on_host(circles[k], frame->colours[circles[k].splat], pixels);
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int channel = 0; channel < 3; channel++)
            require(fabsf(frame->pixels[i][channel] - pixels[i][channel]) < 1e-3F,
                    "a pixel is wrong");
    free(pixels);
    free(circles);
}

/* A galaxy with two arms. Every tenth star strays, and many of those are out of sight. */
static void place_star(int number, float sphere[4], float colour[3]) {
    float reach = random_fraction();
    float angle = 6 * reach + 3.14F * (float)(number % 2);
    float spread = number % 10 == 0 ? 6 : 0.3F * random_fraction();
    float arm[3] = {reach * cosf(angle), 0, reach * sinf(angle)};
    /* On a grid, so that depths are exact and the host sorts as the device does. */
    for (int axis = 0; axis < 3; axis++)
        sphere[axis] = roundf(1024 * (arm[axis] + spread * (random_fraction() - 0.5F))) / 1024;
    sphere[3] = 0.01F + 0.03F * random_fraction();
    float brightness = 0.3F + 0.7F * random_fraction();
    colour[0] = brightness * (1 - 0.7F * reach);
    colour[1] = brightness * (0.85F - 0.3F * reach);
    colour[2] = brightness * (0.5F + 0.5F * reach);
}

int main(int argc, char **argv) {
    state *frame = allocate(1, sizeof *frame);
    for (int splat = 0; splat < SPLATS; splat++)
        place_star(splat, frame->spheres[splat], frame->colours[splat]);

    vkp_context *context = NULL;
    check(vkp_context_create(NULL, &context));
    vkp_buffer *buffer = create_buffer(context, frame, sizeof *frame);
    vkp_merger *merger = NULL;
    check(vkp_merger_create(context, NULL, &merger));
    add_frame(merger, buffer);
    check(vkp_merger_run(merger));
    check(vkp_buffer_download(buffer, 0, frame, sizeof *frame));

    verify(frame);
    const char *path = argc > 1 ? argv[1] : "splats.ppm";
    write_picture(path, SIDE, SIDE, (const float *)frame->pixels);
    printf("%s: %u of %d splats are visible, in %u entries of %d tiles; wrote %s\n",
           vkp_context_device(context)->name, frame->visible_count, SPLATS, frame->entry_count,
           TILES, path);

    vkp_merger_destroy(merger);
    vkp_buffer_destroy(buffer);
    vkp_context_destroy(context);
    free(frame);
    return EXIT_SUCCESS;
}
