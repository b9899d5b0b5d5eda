/* Sort for each type of key, in both directions. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/samples.h"

static void check_keys(vkp_type type) {
    static const uint64_t sizes[] = {0, 1, 2, 33, 255, 1024, 2049, 9001, LARGEST_TILE / 2 + 1};
    for (size_t k = 0; k < 2 * LENGTH(sizes); k++) {
        uint64_t n = sizes[k / 2];
        member m = SORT(.keys = array_of_keys(type, n), .output = array_anywhere(type, n),
                        .descending = k % 2);
        /* Floats show an unstable sort by themselves: zeros and NaNs are equal but differ. */
        if (!vkp_type_is_float(type))
            m.sort.positions = array_anywhere(VKP_U32, n);
        program_add(m);
    }
    program_check_merged();
}

TEST(narrow_integers) {
    for_each_type(NARROW_INTEGERS | SAMPLED, check_keys);
}

TEST(wide_integers) {
    for_each_type(WIDE_INTEGERS | SAMPLED, check_keys);
}

TEST(floats) {
    for_each_type(FLOATS, check_keys);
}

RUN_TESTS(CASE(narrow_integers), CASE(wide_integers), CASE(floats))
