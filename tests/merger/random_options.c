/* Short random programs whose members also draw their options, and so compile new shaders. */
#include "merger/recipes.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

TEST(programs_equal_the_reference) {
    for (uint64_t seed = 1; seed <= (test_is_exhaustive() ? 300 : 8); seed++) {
        test_note("with seed %zu", (size_t)seed);
        random_seed(seed);
        recipes_start(true);
        for (int k = 0; k < 8; k++) {
            size_t recipe = random_below(RECIPES);
            uint64_t n = random_one_in(2) ? random_below(LONGEST) : random_size(LONGEST);
            program_add(draw_by_recipe(recipe, n));
        }
        program_check_merged();
        arrays_release();
    }
}

RUN_TESTS(CASE(programs_equal_the_reference))
