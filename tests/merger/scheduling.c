/* Dependencies, found from address ranges, cost as few dispatches as they can. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    N = 20000
};

static member increment(vkp_view from, vkp_view to) {
    return MAP(.input = from, .output = to, .fusion = {.map = x_plus_one()});
}

static vkp_view words(void) {
    return array_new(VKP_U32, N);
}

/* Fusion and chains save levels, so the dependencies show only in the separate members' barriers.
 */
static void check_levels(uint32_t expected) {
    assert_int_equal(program_separate_info().barriers, expected - 1);
    vkp_merger_info info = program_check_merged();
    assert_in_range(info.dispatches, 1, expected);
    assert_int_equal(info.barriers, info.dispatches - 1);
}

static void check_pair(member first, member second, uint32_t levels) {
    program_add(first);
    program_add(second);
    check_levels(levels);
}

TEST(only_two_reads_do_not_conflict) {
    vkp_view common = words();
    check_pair(increment(common, words()), increment(common, words()), 1);
    check_pair(increment(words(), common), increment(common, words()), 2);
    check_pair(increment(common, words()), increment(words(), common), 2);
    check_pair(increment(words(), common), increment(words(), common), 2);
}

TEST(ranges_conflict_by_a_single_byte) {
    vkp_view all = array_new(VKP_U32, 2 * N);
    vkp_view low = vkp_view_slice(all, 0, N);
    uint64_t end = all.base + N * sizeof(uint32_t);
    check_pair(increment(words(), low), increment(vkp_view_slice(all, N, N), words()), 1);
    check_pair(increment(words(), low), increment(vkp_view_at(end, VKP_U8, 9), words()), 1);
    check_pair(increment(words(), low), increment(vkp_view_at(end - 1, VKP_U8, 9), words()), 2);
    check_pair(increment(words(), low), increment(vkp_view_slice(all, N / 2, 0), words()), 1);
}

TEST(only_the_written_part_of_a_long_output_counts) {
    vkp_view all = array_new(VKP_U32, 2 * N);
    check_pair(increment(words(), all), increment(vkp_view_slice(all, N, N), words()), 1);
}

TEST(interleaved_fields_do_not_conflict) {
    vkp_view records = array_new(VKP_BYTES(16), N);
    vkp_view fields[4];
    for (uint32_t k = 0; k < 4; k++)
        fields[k] = vkp_view_field(records, VKP_U32, 4 * k);
    check_pair(increment(fields[0], fields[1]), increment(fields[2], fields[3]), 1);
    check_pair(increment(fields[0], fields[1]),
               increment(vkp_view_slice(fields[3], 7, 99), fields[2]), 1);
    check_pair(increment(fields[0], fields[1]), increment(fields[1], fields[3]), 2);
    check_pair(increment(words(), fields[1]),
               increment(vkp_view_field(records, VKP_U8, 7), words()), 2);
    check_pair(increment(words(), fields[1]),
               increment(vkp_view_field(records, VKP_U8, 8), words()), 1);
    check_pair(increment(words(), fields[1]),
               increment(vkp_view_at(records.base, VKP_U32, N), words()), 2);
}

TEST(neighbouring_bytes_are_written_at_once) {
    vkp_view pixels = array_new(VKP_BYTES(3), N);
    for (uint32_t channel = 0; channel < 3; channel++)
        program_add(increment(words(), vkp_view_field(pixels, VKP_U8, channel)));
    check_levels(1);
}

TEST(different_strides_that_meet_conflict) {
    vkp_view all = array_new(VKP_U32, 3 * N + 1);
    vkp_view seconds = vkp_view_slice(all, 0, N);
    vkp_view thirds = vkp_view_slice(all, 1, N);
    seconds.stride = 8;
    thirds.stride = 12;
    check_pair(increment(words(), seconds), increment(thirds, words()), 2);
}

TEST(counts_values_indices_and_operands_are_reads) {
    vkp_view small = array_new(VKP_U32, N);
    vkp_view first = vkp_view_slice(small, 0, 1);
    member writer = increment(fill_between(words(), 0, N - 2), small);
    member counted = increment(words(), words());
    counted.map.count = first;
    member indexed = increment(words(), words());
    indexed.map.fusion.indices = small;
    member with_operand = increment(words(), words());
    with_operand.map.fusion.operands[0] = (vkp_operand){"unused", small};
    const member readers[] = {counted, indexed, with_operand,
                              blend_kernel(words(), words(), vkp_value_from(first))};
    for (size_t k = 0; k < LENGTH(readers); k++) {
        fill_constant(small, 0);
        check_pair(writer, readers[k], 2);
    }
}

TEST(chains_run_side_by_side) {
    for (int chain = 0; chain < 20; chain++) {
        vkp_view values = array_new(VKP_U32, 500);
        for (int step = 0; step <= chain % 5; step++)
            program_add(increment(values, values));
    }
    check_levels(5);
}

static bool meet(vkp_view a, vkp_view b) {
    return a.offset < b.offset + 4 * b.count && b.offset < a.offset + 4 * a.count;
}

TEST(levels_equal_the_longest_chain_of_conflicts) {
    enum {
        MEMBERS = 150,
        WORDS = 4000
    };
    for (int round = 0; round < 20; round++) {
        vkp_view pool = array_new(VKP_U32, WORDS);
        vkp_view from[MEMBERS];
        vkp_view to[MEMBERS];
        uint32_t depth[MEMBERS];
        uint32_t deepest = 0;
        for (size_t k = 0; k < MEMBERS; k++) {
            uint64_t n = 1 + random_size(300);
            do {
                from[k] = vkp_view_slice(pool, random_below(WORDS - n), n);
                to[k] = vkp_view_slice(pool, random_below(WORDS - n), n);
            } while (meet(from[k], to[k]));
            program_add(increment(from[k], to[k]));
            depth[k] = 1;
            for (size_t j = 0; j < k; j++)
                if ((meet(to[j], from[k]) || meet(from[j], to[k]) || meet(to[j], to[k])) &&
                    depth[j] >= depth[k])
                    depth[k] = depth[j] + 1;
            deepest = depth[k] > deepest ? depth[k] : deepest;
        }
        check_levels(deepest);
    }
}

TEST(stages_of_multi_pass_members_merge) {
    uint32_t alone = 0;
    for (int members = 1; members <= 4; members += 3) {
        for (int k = 0; k < members; k++) {
            vkp_view keys = array_new(VKP_U32, 50000);
            program_add(SORT(.keys = keys, .output = keys));
        }
        uint32_t dispatches = program_check_merged().dispatches;
        if (members == 1)
            alone = dispatches;
        assert_int_equal(dispatches, alone);
    }
}

TEST(another_workgroup_size_splits_without_a_barrier) {
    uint32_t usual = vkp_context_device(test_context())->workgroup_size;
    for (int k = 0; k < 6; k++) {
        member m = workgroup_numbering_kernel(array_new(VKP_U32, 100));
        m.kernel.workgroup_size = k % 2 ? usual / 2 : 0;
        program_add(m);
    }
    vkp_merger_info info = program_check_merged();
    assert_int_equal(info.dispatches, 2);
    assert_int_equal(info.barriers, 0);
}

RUN_TESTS(CASE(only_two_reads_do_not_conflict), CASE(ranges_conflict_by_a_single_byte),
          CASE(only_the_written_part_of_a_long_output_counts),
          CASE(interleaved_fields_do_not_conflict), CASE(neighbouring_bytes_are_written_at_once),
          CASE(different_strides_that_meet_conflict),
          CASE(counts_values_indices_and_operands_are_reads), CASE(chains_run_side_by_side),
          CASE(levels_equal_the_longest_chain_of_conflicts),
          CASE(stages_of_multi_pass_members_merge),
          CASE(another_workgroup_size_splits_without_a_barrier))
