/* The path on which no workgroup reads what another wrote in the same dispatch. The core tests
 * check its values, when VKPRIM_TEST_TUNING has isolated. */
#include "merger/plans.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"

#include <string.h>

enum {
    LONG = 2200000, /* enough tiles for two levels of a tree, under either policy */
    RESULTS = 3
};

static bool has_fences(uint32_t tuning) {
    test_use_tuning(tuning);
    vkp_view input = unbacked(VKP_U32, MANY);
    vkp_view sum = unbacked(VKP_U32, 1);
    vkp_merger *merger = merger_of(
        MEMBERS(REDUCE(.input = input, .output = sum), increment(sum, unbacked(VKP_U32, 1)),
                REDUCE(.input = input, .segments.offsets = unbacked(VKP_U32, 10),
                       .output = unbacked(VKP_U32, 9)),
                SCAN(.input = input, .output = unbacked(VKP_U32, MANY)),
                SELECT(.input = input, .where = x_is_odd(), .output = unbacked(VKP_U32, MANY)),
                SORT(.keys = input, .output = unbacked(VKP_U32, MANY))));
    const char *source;
    assert_ok(vkp_merger_source(merger, &source));
    return strstr(source, "gl_ScopeDevice") || strstr(source, "memoryBarrier");
}

TEST(shaders_have_no_fence_or_atomic_load_between_workgroups) {
    bool is_forced = test_context_desc().options.tuning & VKP_TUNING_ISOLATED_WORKGROUPS;
    assert_true(is_forced || has_fences(0));
    assert_false(has_fences(VKP_TUNING_ISOLATED_WORKGROUPS));
    assert_false(has_fences(VKP_TUNING_ISOLATED_WORKGROUPS | VKP_TUNING_GPU_POLICY));
}

/* Leaves a hash of each result's bits. */
static void fold_floats(uint32_t tuning, uint32_t hashes[RESULTS]) {
    test_use_tuning(tuning);
    random_seed(1);
    vkp_view input = fill_fractions(array_new(VKP_F32, LONG));
    vkp_view results[RESULTS] = {array_new(VKP_F32, 1), array_new(VKP_F32, 3),
                                 array_new(VKP_F32, LONG)};
    vkp_merger *merger = merger_of(
        MEMBERS(REDUCE(.input = input, .output = results[0]),
                REDUCE(.input = input, .segments.offsets = ARRAY(VKP_U32, 0, 7, LONG - 99, LONG),
                       .output = results[1]),
                SCAN(.input = input, .output = results[2])));
    arrays_upload();
    assert_ok(vkp_merger_run(merger));
    for (uint32_t k = 0; k < RESULTS; k++) {
        array_download(results[k]);
        results[k].type = VKP_U32;
        host_view bits = host_view_of(results[k]);
        hashes[k] = 0;
        for (uint64_t i = 0; i < results[k].count; i++)
            hashes[k] = hashes[k] * 31 + (uint32_t)host_get(&bits, i, 0).bits;
    }
}

/* The fallback shuffles the tiles, so a phase that needed an entry of its own dispatch would miss
 * it. */
TEST(floats_have_the_bits_of_the_usual_path) {
    for (uint32_t policy = 0; policy <= VKP_TUNING_GPU_POLICY; policy++) {
        uint32_t usual[RESULTS];
        uint32_t isolated[RESULTS];
        fold_floats(policy, usual);
        fold_floats(policy | VKP_TUNING_ISOLATED_WORKGROUPS | VKP_TUNING_FORCE_FALLBACK, isolated);
        assert_memory_equal(usual, isolated, sizeof usual);
    }
}

TEST(members_still_fuse_and_resize_without_compiling) {
    test_use_tuning(VKP_TUNING_ISOLATED_WORKGROUPS);
    vkp_view input = array_new(VKP_U32, LONG);
    vkp_view next = array_new(VKP_U32, LONG);
    vkp_view sum = array_new(VKP_U32, 1);
    vkp_merger *merger = test_merger(NULL);
    uint64_t compiled = 0;
    for (uint64_t n = LONG; n > 0; n /= 40) {
        const member list[] = {increment(vkp_view_slice(input, 0, n), next),
                               REDUCE(.input = vkp_view_slice(next, 0, n), .output = sum)};
        for (uint32_t k = 0; k < LENGTH(list); k++)
            assert_ok(n == LONG ? member_add(merger, list[k]) : member_set(merger, k, list[k]));
        check_merger(merger, list, LENGTH(list));
        assert_explains(merger, "fused: member 0 (map) + member 1 (reduce)");
        compiled = n == LONG ? test_compilations() : compiled;
        assert_int_equal(test_compilations(), compiled);
    }
    assert_dispatches(merger, 1);
}

RUN_TESTS(CASE(shaders_have_no_fence_or_atomic_load_between_workgroups),
          CASE(floats_have_the_bits_of_the_usual_path),
          CASE(members_still_fuse_and_resize_without_compiling))
