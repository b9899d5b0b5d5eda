/* Device-side counts in views so large that there are fewer workgroups than tiles. A driver that
 * caps loops keeps a workgroup for each tile. */
#include "plans.h"
#include "support/expressions.h"

/* The counts are none, few, a part, and almost all. */
static void check_counts(const member *list, size_t length, vkp_view count, int64_t capacity) {
    const int64_t counts[] = {0, 1000, capacity / 3, capacity - 1};
    vkp_merger *merger = merger_of(list, length);
    for (size_t k = 0; k < LENGTH(counts); k++) {
        test_note("with a count of %zu", (size_t)counts[k]);
        view_set(count, 0, whole_number(counts[k]));
        check_merger(merger, list, length);
    }
}

TEST(a_pass_takes_each_counted_element_once) {
    enum {
        CAPACITY = 4500001
    };
    vkp_view count = array_new(VKP_U32, 1);
    vkp_view x = array_new(VKP_U32, CAPACITY);
    member list[] = {increment(x, x), increment(x, x)};
    list[0].map.count = list[1].map.count = count;
    check_counts(list, LENGTH(list), count, CAPACITY);
}

TEST(a_kernel_and_a_gather_take_each_counted_element_once) {
    enum {
        CAPACITY = 2200001
    };
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    vkp_view count = array_new(VKP_U64, 1);
    member list[] = {
        blend_kernel(array_new(VKP_U32, CAPACITY), array_new(VKP_U32, CAPACITY), vkp_u32(1)),
        GATHER(.input = array_new(VKP_U32, 256), .indices = array_new(VKP_U8, CAPACITY),
               .output = array_new(VKP_U32, CAPACITY), .count = count)};
    list[0].kernel.count = count;
    check_counts(list, LENGTH(list), count, CAPACITY);
}

TEST(a_sort_takes_the_counted_keys) {
    enum {
        CAPACITY = 300001
    };
    vkp_view count = array_new(VKP_U32, 1);
    const member sort = SORT(.keys = array_new(VKP_U16, CAPACITY),
                             .output = array_new(VKP_U16, CAPACITY), .count = count);
    check_counts(&sort, 1, count, CAPACITY);
}

/* A reduction's tiles are long, so its input is a temporary that is never stored. */
TEST(a_sum_and_the_step_after_it_see_the_counted_elements) {
    enum {
        CAPACITY = 70000001
    };
    vkp_merger *merger = test_merger(NULL);
    vkp_view count = array_new(VKP_U32, 1);
    vkp_view total = temporary_of(merger, VKP_U32, 1);
    vkp_view result = array_new(VKP_U32, 1);
    vkp_view t;
    assert_ok(vkp_merger_temporary(merger, VKP_U32, CAPACITY, &t));
    add_all(merger,
            MEMBERS(MAP(.fusion.map = "uint(i) + 1u", .output = t, .count = count),
                    REDUCE(.input = t, .output = total, .count = count), increment(total, result)));
    assert_dispatches(merger, 1);
    const uint64_t counts[] = {1000, CAPACITY - 1, 0, 1 << 20};
    for (size_t k = 0; k < LENGTH(counts); k++) {
        view_set(count, 0, unsigned_number(counts[k]));
        arrays_upload();
        assert_ok(vkp_merger_run(merger));
        view_set(result, 0, unsigned_number(counts[k] * (counts[k] + 1) / 2 + 1));
        arrays_verify("counted");
    }
}

RUN_TESTS(CASE(a_pass_takes_each_counted_element_once),
          CASE(a_kernel_and_a_gather_take_each_counted_element_once),
          CASE(a_sort_takes_the_counted_keys),
          CASE(a_sum_and_the_step_after_it_see_the_counted_elements))
