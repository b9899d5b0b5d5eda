/* Seeded random programs must give what the reference gives, member by member in order. */
#include "merger/recipes.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    MAX_MEMBERS = 3 * RECIPES
};

static member draw_any(uint32_t recipes) {
    return draw_by_recipe(random_below(recipes), random_one_in(10) ? 0 : random_size(LONGEST));
}

/* Every program holds each kind of member, long and short, so that all share their shaders. */
static uint32_t draw_program(uint32_t recipes, member *list, bool *is_fixed) {
    uint32_t fixed = 2 * recipes;
    uint32_t count = (uint32_t)random_between(fixed + 1, MAX_MEMBERS);
    for (uint32_t k = 0; k < count; k++) {
        uint64_t place = random_below(k + 1);
        if (place < k) {
            list[k] = list[place];
            is_fixed[k] = is_fixed[place];
        }
        is_fixed[place] = k < fixed;
        uint64_t n = k % 2 ? LONGEST - random_below(LONGEST / 4) : 2 + random_size(500);
        list[place] = is_fixed[place] ? draw_by_recipe(k / 2, n) : draw_any(recipes);
    }
    return count;
}

/* Runs of members go through one or two inner mergers on their way. */
static void add_with_nesting(vkp_merger *const levels[3], const member *list, uint32_t count) {
    vkp_merger_clear(levels[0]);
    for (uint32_t k = 0; k < count;) {
        uint32_t run = (uint32_t)random_below(count - k < 6 ? count - k + 1 : 6);
        uint64_t depth = 1 + random_below(2);
        refill(levels[depth], &list[k], run);
        if (depth == 2) {
            vkp_merger_clear(levels[1]);
            assert_ok(vkp_merger_add_merger(levels[1], levels[2]));
        }
        assert_ok(vkp_merger_add_merger(levels[0], levels[1]));
        k += run;
        if (k < count)
            assert_ok(member_add(levels[0], list[k++]));
    }
}

static void check_programs(uint32_t recipes) {
    vkp_merger *const levels[] = {test_merger(NULL), test_merger(NULL), test_merger(NULL)};
    static member list[MAX_MEMBERS];
    bool is_fixed[MAX_MEMBERS];
    uint64_t compiled = 0;
    for (uint64_t seed = 1; seed <= (test_is_exhaustive() ? 400 : 12); seed++) {
        test_note("with seed %zu", (size_t)seed);
        random_seed(seed);
        recipes_start(false);
        uint32_t count = draw_program(recipes, list, is_fixed);
        add_with_nesting(levels, list, count);
        check_merger(levels[0], list, count);

        test_note("with seed %zu, after updates", (size_t)seed);
        for (uint32_t k = 0; k < count; k++) {
            if (!is_fixed[k] && random_one_in(3)) {
                list[k] = draw_any(recipes);
                assert_ok(member_set(levels[0], k, list[k]));
            }
        }
        check_merger(levels[0], list, count);
        /* Sizes, segments and k are no part of a kind. */
        compiled = seed == 1 ? test_compilations() : compiled;
        assert_int_equal(test_compilations(), compiled);
        arrays_release();
    }
}

TEST(programs_equal_the_reference) {
    check_programs(QUICK_RECIPES);
}

TEST(with_top_k_and_segmented_sorts) {
    check_programs(RECIPES);
}

TEST(with_those_on_the_tiles_of_a_gpu) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    check_programs(RECIPES);
}

RUN_TESTS(CASE(programs_equal_the_reference), SLOW_CASE(with_top_k_and_segmented_sorts),
          SLOW_CASE(with_those_on_the_tiles_of_a_gpu))
