/* Scan: its options, in place, and the path that never waits for another workgroup. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

static void add_boundary_sizes(bool exclusive, bool in_place) {
    FOR_BOUNDARY_SIZES(n, 2 * LARGEST_TILE) {
        vkp_view input = array_anywhere(VKP_U32, n);
        program_add(SCAN(.input = input,
                         .output = in_place ? input : array_anywhere(VKP_U32, n + 1),
                         .exclusive = exclusive, .init = vkp_u32((uint32_t)random_bits()),
                         .total = array_new(VKP_U32, 1)));
    }
}

static void check_every_form(void) {
    for (int form = 0; form < 4; form++) {
        test_note("exclusive %d, in place %d", form % 2, form / 2);
        add_boundary_sizes(form % 2, form / 2);
        program_check();
        arrays_release();
    }
}

static void check_compositions(void) {
    FOR_BOUNDARY_SIZES(n, 2 * LARGEST_TILE) {
        vkp_view maps = array_of_affine_maps(n);
        program_add(SCAN(.input = maps, .custom = affine_composition(),
                         .output = n % 2 ? maps : array_anywhere(AFFINE_MAP, n),
                         .init = vkp_value_of(AFFINE_MAP, (uint32_t[]){3, 4})));
    }
    program_check();
}

static void check_many_tiles(void) {
    vkp_view input = array_anywhere(VKP_U32, 3000017);
    vkp_merger_info info = check(SCAN(.input = input, .output = input));
    assert_true(info.scratch_size + info.table_size < input.count * sizeof(uint32_t) / 100);
}

TEST(inclusive_and_exclusive_with_init_and_total) {
    check_every_form();
}

TEST(order_is_kept_for_an_operator_that_does_not_commute) {
    check_compositions();
}

TEST(many_tiles) {
    check_many_tiles();
}

TEST(fallback_in_every_form) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK);
    check_every_form();
}

TEST(fallback_keeps_the_order) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK);
    check_compositions();
}

TEST(fallback_over_many_small_tiles) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK | VKP_TUNING_GPU_POLICY);
    check_many_tiles();
}

TEST(widens_into_the_outputs_type) {
    skip_without(VKP_I8);
    check(SCAN(.input = array_anywhere(VKP_I8, 300001),
               .output = array_anywhere(or_32_bits(VKP_I64), 300001)));
    check(SCAN(.input = array_for(VKP_OP_SUM, or_32_bits(VKP_F16), 300001),
               .output = array_anywhere(VKP_F32, 300001)));
}

TEST(in_place_onto_another_type_of_equal_size) {
    vkp_view integers = fill_between(array_new(VKP_I32, 300001), -9, 9);
    vkp_view floats = integers;
    floats.type = VKP_F32;
    check(SCAN(.input = integers, .output = floats));
}

TEST(fused_input_through_indices) {
    check(SCAN(.input = array_new(VKP_U32, 500), .output = array_new(VKP_U32, 300001),
               .exclusive = true,
               .fusion = {.indices = array_of_indices(or_32_bits(VKP_U16), 300001, 500),
                          .map = x_plus_one()}));
}

TEST(maximum_is_nan_from_the_first_nan_on) {
    vkp_view values = fill_sequence(array_new(VKP_F32, 300001), 0, 1);
    view_set(values, 150000, real_number(NAN));
    run_and_download(SCAN(.input = values, .op = VKP_OP_MAX, .output = values), values);
    for (uint64_t i = 0; i < values.count; i++)
        assert_array(vkp_view_slice(values, i, 1), i < 150000 ? (double)i : NAN);
}

TEST(a_merger_reruns_on_new_data) {
    member m = SCAN(.input = array_new(VKP_U32, 500000), .output = array_new(VKP_U32, 500000));
    vkp_merger *merger = merger_of(&m, 1);
    for (int run = 0; run < 5; run++) {
        fill_between(m.scan.input, 0, 1000);
        check_merger(merger, &m, 1);
    }
}

RUN_TESTS(CASE(inclusive_and_exclusive_with_init_and_total),
          CASE(order_is_kept_for_an_operator_that_does_not_commute), CASE(many_tiles),
          CASE(fallback_in_every_form), CASE(fallback_keeps_the_order),
          CASE(fallback_over_many_small_tiles), CASE(widens_into_the_outputs_type),
          CASE(in_place_onto_another_type_of_equal_size), CASE(fused_input_through_indices),
          CASE(maximum_is_nan_from_the_first_nan_on), CASE(a_merger_reruns_on_new_data))
