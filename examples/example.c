#include "example.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TIME_SAMPLES = 5
};

void require(bool condition, const char *message) {
    if (condition)
        return;
    fprintf(stderr, "error: %s\n", message);
    exit(EXIT_FAILURE);
}

void check(vkp_result result) {
    require(result == VKP_OK, vkp_last_error());
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory != NULL, "out of memory");
    return memory;
}

uint32_t random_below(uint32_t limit) {
    /* The generator of drand48, which not every C library has. */
    static uint64_t state = 0x000300020001;
    state = (state * 0x5DEECE66D + 11) & 0xFFFFFFFFFFFF;
    return (uint32_t)(ldexp((double)state, -48) * limit);
}

float random_fraction(void) {
    return (float)(1 + random_below(99999)) / 100000;
}

vkp_buffer *create_buffer(vkp_context *context, const void *data, size_t size) {
    vkp_buffer *buffer = NULL;
    check(vkp_buffer_create(context, &(vkp_buffer_desc){.size = size, .data = data}, &buffer));
    return buffer;
}

vkp_view view_of_bytes(const vkp_buffer *buffer, size_t offset, size_t size, vkp_type type) {
    uint32_t element_size = vkp_type_size(type);
    require(element_size > 0, "the type is not valid");
    vkp_view view = vkp_buffer_view(buffer, type);
    view.offset += offset;
    view.count = size / element_size;
    return view;
}

vkp_view temporary(vkp_merger *merger, vkp_type type, uint64_t count) {
    vkp_view view;
    check(vkp_merger_temporary(merger, type, count, &view));
    return view;
}

void write_picture(const char *path, int width, int height, const float *pixels) {
    FILE *file = fopen(path, "wb");
    require(file != NULL, "cannot create the picture");
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    for (int i = 0; i < 3 * width * height; i++)
        fputc((int)(255 * fmin(fmax(pixels[i], 0), 1)), file);
    require(!ferror(file) && fclose(file) == 0, "cannot write the picture");
}

static double print_time(const char *label, vkp_merger *merger) {
    double samples[TIME_SAMPLES];
    check(vkp_merger_time(merger, TIME_SAMPLES, 1, samples));
    double best = samples[0];
    for (int i = 1; i < TIME_SAMPLES; i++)
        best = fmin(best, samples[i]);

    vkp_merger_info info;
    check(vkp_merger_get_info(merger, &info));
    printf("%-9s %u members in %3u dispatches, %9.1f us (best of %d)\n", label, info.members,
           info.dispatches, best, TIME_SAMPLES);
    return best;
}

void compare_times(vkp_context *context, vkp_merger *merged) {
    vkp_merger *separate = NULL;
    check(vkp_merger_create(context, &(vkp_merger_desc){.separate = true}, &separate));
    check(vkp_merger_add_merger(separate, merged));
    double merged_time = print_time("merged:", merged);
    double separate_time = print_time("separate:", separate);
    printf("separate / merged = %.2f\n", separate_time / merged_time);
    vkp_merger_destroy(separate);
}
