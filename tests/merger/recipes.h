/* Random members of every primitive. All their views lie in one pool, so that different members
 * overlap in every way. */
#ifndef MERGER_RECIPES_H
#define MERGER_RECIPES_H

#include "support/member.h"

enum {
    RECIPES = 24,
    QUICK_RECIPES = RECIPES - 2, /* the last two take seconds to compile */
    LONGEST = 40000
};

/* Makes the pool. Unless varied, each recipe keeps to one kind of member. */
void recipes_start(bool varied);

/* A member of about n elements, at most LONGEST. */
member draw_by_recipe(size_t recipe, uint64_t n);

#endif
