/* Data too large to mirror on the host: made on the device from each element's position, and
 * checked there against a formula. */
#ifndef PRIMITIVES_GENERATED_H
#define PRIMITIVES_GENERATED_H

#include "support/program.h"

/* A buffer of its own, filled by a map of i. It lives until generated_release. */
vkp_view generate(vkp_type type, uint64_t count, const char *expression);
void generated_release(void);

/* Downloads one element. */
number generated_at(vkp_view view, uint64_t i);

/* Runs a member whose one result is a test array, and returns it. */
number result_of(member m, vkp_view result);

/* The condition, in x and i, holds for every element: counting them gives the view's length. */
void assert_everywhere(vkp_view view, const char *condition);

#endif
