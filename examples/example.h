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

/* Prints the dispatches and the device time of the members, merged and separate. */
void compare_times(vkp_context *context, vkp_merger *merged);

#endif
