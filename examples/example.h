/* What the larger examples share. They stop at the first failure. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <vkprim/vkprim.h>

/* Exit with a message unless all is well. */
void require(bool condition, const char *message);
void check(vkp_result result);

/* Zeroed host memory. */
void *allocate(size_t count, size_t size);

/* The next number of a fixed sequence, from 0 to limit - 1. */
uint32_t random_below(uint32_t limit);

/* Likewise, a number above 0 and below 1. */
float random_fraction(void);

/* A buffer that holds the data, if there is any. */
vkp_buffer *create_buffer(vkp_context *context, const void *data, size_t size);

/* The view of a field of the example's struct named state, which the buffer holds. */
#define FIELD(buffer, name, type)                                                                  \
    view_of_bytes(buffer, offsetof(state, name), sizeof(((state *)NULL)->name), type)
vkp_view view_of_bytes(const vkp_buffer *buffer, size_t offset, size_t size, vkp_type type);

vkp_view temporary(vkp_merger *merger, vkp_type type, uint64_t count);

/* Writes a PPM file. Each pixel is red, green and blue, which are clamped to the range 0 to 1. */
void write_picture(const char *path, int width, int height, const float *pixels);

/* Prints the dispatches and the device time of the members, merged and separate. */
void compare_times(vkp_context *context, vkp_merger *merged);

#endif
