/* Sort for each type of key, in both directions. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

/* Random bits, which hold NaNs of both signs, among many repeats of the edge values. */
static vkp_view keys_of(vkp_type type, uint64_t n) {
    static const double specials[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN, 1, -1};
    vkp_view keys = array_anywhere(type, n);
    for (uint64_t k = 0; k < n / 3; k++) {
        number edge = number_identity(k % 2 ? VKP_OP_MIN : VKP_OP_MAX, type);
        view_set(keys, random_below(n),
                 vkp_type_is_float(type) ? real_number(specials[k % LENGTH(specials)]) : edge);
    }
    return keys;
}

static void check_keys(vkp_type type) {
    static const uint64_t sizes[] = {0, 1, 2, 33, 255, 1024, 2049, 9001, LARGEST_TILE / 2 + 1};
    for (size_t k = 0; k < 2 * LENGTH(sizes); k++) {
        uint64_t n = sizes[k / 2];
        member m =
            SORT(.keys = keys_of(type, n), .output = array_anywhere(type, n), .descending = k % 2);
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
