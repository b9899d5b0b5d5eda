/* Select for each type of element and of flag. */
#include "support/program.h"
#include "support/samples.h"

static void check_values_of(vkp_type type) {
    vkp_type flag_type = or_32_bits(VKP_I8 + vkp_type_scalar(type) % VKP_U64);
    FOR_BOUNDARY_SIZES(n, vkp_type_components(type) == 1 ? LARGEST_TILE : LARGEST_TILE / 8)
    program_add(SELECT(.input = array_anywhere(type, n), .flags = array_of_flags(flag_type, n, 2),
                       .output = array_anywhere(type, n)));
    program_check_merged();
}

TEST(scalars_keep_every_bit) {
    for_each_type(SCALARS | SAMPLED, check_values_of);
}

TEST(vectors_keep_every_bit) {
    for_each_type(SCALARS | AS_VECTORS, check_values_of);
}

TEST(records) {
    static const uint32_t sizes[] = {3, 20, 256};
    for (size_t k = 0; k < LENGTH(sizes); k++) {
        vkp_type type = VKP_BYTES(sizes[k]);
        if (!device_has(type))
            continue;
        uint64_t n = 1000000 / sizes[k];
        check(SELECT(.input = array_new(type, n), .flags = array_of_flags(VKP_U32, n, 3),
                     .output = array_new(type, n), .selected = array_new(VKP_U32, 1)));
    }
}

RUN_TESTS(CASE(scalars_keep_every_bit), CASE(vectors_keep_every_bit), CASE(records))
