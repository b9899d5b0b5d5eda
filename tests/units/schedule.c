/* The scheduler, against one that compares all tasks byte by byte. */
#include "graph/schedule.h"
#include "support/harness.h"
#include "support/random.h"

#include <stdlib.h>

enum {
    CHAIN_WORK = 1000
};

static uint64_t comparisons;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
bool __real_vkpi_footprints_overlap(const vkpi_footprint *a, const vkpi_footprint *b);
bool __wrap_vkpi_footprints_overlap(const vkpi_footprint *a, const vkpi_footprint *b);

bool __wrap_vkpi_footprints_overlap(const vkpi_footprint *a, const vkpi_footprint *b) {
    comparisons++;
    return __real_vkpi_footprints_overlap(a, b);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

static void schedule(const vkpi_access *accesses, size_t count, vkpi_task *tasks,
                     size_t task_count) {
    assert_ok(
        vkpi_schedule(NULL, &(vkpi_workload){accesses, count, tasks, task_count, CHAIN_WORK}));
}

static vkpi_access reads(uint32_t task, uint64_t begin, uint64_t end) {
    return (vkpi_access){{begin, end, 0, 0}, task, false, false};
}

static vkpi_access writes(uint32_t task, uint64_t begin, uint64_t end) {
    return (vkpi_access){{begin, end, 0, 0}, task, true, false};
}

TEST(readers_share_a_level_and_writers_wait) {
    const vkpi_access accesses[] = {writes(0, 0, 8), reads(1, 4, 12), reads(2, 0, 4),
                                    writes(3, 8, 16), writes(4, 16, 20)};
    vkpi_task tasks[] = {{.levels = 3}, {.levels = 1}, {.levels = 2}, {.levels = 1}, {.levels = 1}};
    schedule(accesses, LENGTH(accesses), tasks, LENGTH(tasks));
    const uint32_t starts[] = {0, 3, 3, 4, 0};
    for (size_t k = 0; k < LENGTH(tasks); k++)
        assert_int_equal(tasks[k].start, starts[k]);
    assert_int_equal(tasks[2].blocker, 0);
    assert_int_equal(tasks[3].blocker, 1);
}

static bool touches(const vkpi_footprint *footprint, uint64_t byte) {
    return byte >= footprint->begin && byte < footprint->end &&
           (footprint->period == 0 ||
            (byte - footprint->begin) % footprint->period < footprint->width);
}

static bool conflict(const vkpi_access *a, const vkpi_access *b) {
    bool share = false;
    for (uint64_t byte = a->footprint.begin; byte < a->footprint.end && !share; byte++)
        share = touches(&a->footprint, byte) && touches(&b->footprint, byte);
    return share && (a->writes || b->writes);
}

/* Between different strides the scheduler may wait needlessly, but never too little. */
static void check_random_tasks(bool mixes_strides) {
    enum {
        MAX_TASKS = 40
    };
    vkpi_access accesses[3 * MAX_TASKS];
    vkpi_task tasks[MAX_TASKS] = {{0}};
    size_t count = 0;
    uint32_t task_count = (uint32_t)random_between(1, MAX_TASKS);
    uint32_t stride = (uint32_t)random_between(4, 24);
    for (uint32_t task = 0; task < task_count; task++) {
        tasks[task].levels = (uint32_t)random_between(1, 3);
        for (int64_t left = random_between(1, 3); left > 0; left--) {
            stride = mixes_strides ? (uint32_t)random_between(4, 24) : stride;
            vkpi_footprint footprint =
                vkpi_footprint_of(100 + random_below(600), (uint64_t)random_between(2, 9),
                                  (uint32_t)random_between(1, 3), stride);
            accesses[count++] = (vkpi_access){footprint, task, random_one_in(2), false};
        }
    }
    schedule(accesses, count, tasks, task_count);
    uint32_t earliest[MAX_TASKS] = {0};
    for (const vkpi_access *later = accesses; later < accesses + count; later++) {
        for (const vkpi_access *earlier = accesses; earlier->task < later->task; earlier++) {
            uint32_t over = tasks[earlier->task].start + tasks[earlier->task].levels;
            if (conflict(earlier, later) && over > earliest[later->task])
                earliest[later->task] = over;
        }
    }
    for (uint32_t task = 0; task < task_count; task++) {
        const vkpi_task *blocker = &tasks[tasks[task].blocker];
        assert_in_range(tasks[task].start, earliest[task],
                        mixes_strides ? UINT32_MAX : earliest[task]);
        assert_true(tasks[task].start == 0 ||
                    tasks[task].start == blocker->start + blocker->levels);
    }
}

TEST(each_task_starts_as_early_as_it_may) {
    for (int round = 0; round < 500; round++)
        check_random_tasks(false);
}

TEST(no_task_starts_too_early_among_mixed_strides) {
    for (int round = 0; round < 500; round++)
        check_random_tasks(true);
}

static vkpi_access result(uint32_t task, uint64_t begin, uint64_t end) {
    return (vkpi_access){{begin, end, 0, 0}, task, true, true};
}

static const vkpi_task HEAD = {.levels = 1, .link = VKPI_HEAD};
static const vkpi_task STEP = {.levels = 1, .work = 100, .link = VKPI_LIGHT_STEP};

TEST(a_step_joins_the_heads_whose_results_it_reads) {
    const vkpi_access accesses[] = {result(0, 0, 4), result(1, 4, 8),   result(2, 8, 12),
                                    reads(3, 0, 8),  writes(3, 12, 16), reads(4, 12, 16)};
    vkpi_task tasks[] = {HEAD, HEAD, HEAD, STEP, STEP};
    schedule(accesses, LENGTH(accesses), tasks, LENGTH(tasks));
    for (size_t k = 0; k < LENGTH(tasks); k++) {
        assert_int_equal(tasks[k].start, 0);
        assert_int_equal(tasks[k].is_chained, k != 2);
        assert_int_equal(tasks[k].chain == tasks[4].chain, k != 2);
    }
}

/* The first task reads bytes 0 to 4, writes those to 8, and has its result in those to 12. */
static uint32_t start_after(vkpi_task first, vkpi_task second, vkpi_access access) {
    const vkpi_access accesses[] = {reads(0, 0, 4), writes(0, 4, 8), result(0, 8, 12), access};
    vkpi_task tasks[] = {first, second};
    schedule(accesses, LENGTH(accesses), tasks, LENGTH(tasks));
    assert_int_equal(tasks[1].is_chained, tasks[1].start == 0);
    return tasks[1].start;
}

TEST(a_step_follows_all_of_a_step_but_only_the_result_of_a_head) {
    assert_int_equal(start_after(STEP, STEP, writes(1, 0, 12)), 0);
    assert_int_equal(start_after(HEAD, STEP, reads(1, 8, 12)), 0);
    assert_int_equal(start_after(HEAD, STEP, reads(1, 4, 12)), 1);
    assert_int_equal(start_after(HEAD, STEP, writes(1, 0, 4)), 1);
    assert_int_equal(start_after(STEP, HEAD, reads(1, 8, 12)), 1);
    assert_int_equal(start_after((vkpi_task){.levels = 1}, STEP, reads(1, 8, 12)), 1);
}

TEST(a_chain_stays_in_one_program_and_within_its_work) {
    vkpi_task second = STEP;
    second.work = CHAIN_WORK - STEP.work;
    assert_int_equal(start_after(STEP, second, reads(1, 8, 12)), 0);
    second.work++;
    assert_int_equal(start_after(STEP, second, reads(1, 8, 12)), 1);
    second = STEP;
    second.program = 1;
    assert_int_equal(start_after(STEP, second, reads(1, 8, 12)), 1);
}

TEST(no_chain_is_formed_that_saves_no_level) {
    const vkpi_access accesses[] = {writes(0, 0, 4), reads(1, 0, 4), writes(2, 4, 8)};
    vkpi_task tasks[] = {STEP, STEP, {.levels = 2}};
    schedule(accesses, LENGTH(accesses), tasks, LENGTH(tasks));
    assert_int_equal(tasks[1].start, 1);
    assert_false(tasks[0].is_chained || tasks[1].is_chained);
}

/* Returns how many dependencies are kept by a chain. */
static uint32_t check_random_chains(void) {
    enum {
        TASKS = 30
    };
    vkpi_access accesses[3 * TASKS];
    vkpi_task tasks[TASKS];
    size_t count = 0;
    for (uint32_t task = 0; task < TASKS; task++) {
        uint8_t link = (uint8_t)(random_one_in(2) ? VKPI_LIGHT_STEP : random_below(4));
        tasks[task] =
            (vkpi_task){.levels = link == VKPI_NO_LINK ? 1 + (uint32_t)random_below(2) : 1,
                        .work = link > VKPI_HEAD ? (uint32_t)random_below(300) : 0,
                        .program = random_one_in(10),
                        .link = link};
        for (int64_t left = random_between(1, 3); left > 0; left--) {
            uint64_t begin = 100 + random_below(150);
            bool is_write = random_one_in(2);
            accesses[count++] = (vkpi_access){{begin, begin + 1 + random_below(8), 0, 0},
                                              task,
                                              is_write,
                                              is_write && random_one_in(2)};
        }
    }
    schedule(accesses, count, tasks, TASKS);
    uint32_t work[TASKS] = {0};
    for (const vkpi_task *task = tasks; task < tasks + TASKS; task++) {
        if (!task->is_chained)
            continue;
        assert_int_not_equal(task->link, VKPI_NO_LINK);
        assert_int_equal(task->start, tasks[task->chain].start);
        assert_int_equal(task->program, tasks[task->chain].program);
        work[task->chain] += task->work;
        assert_true(work[task->chain] <= CHAIN_WORK);
    }
    uint32_t kept_by_chains = 0;
    for (const vkpi_access *later = accesses; later < accesses + count; later++) {
        for (const vkpi_access *earlier = accesses; earlier->task < later->task; earlier++) {
            const vkpi_task *first = &tasks[earlier->task];
            const vkpi_task *second = &tasks[later->task];
            if (!conflict(earlier, later) || first->start + first->levels <= second->start)
                continue;
            assert_true(first->is_chained && second->is_chained && first->chain == second->chain);
            assert_int_not_equal(second->link, VKPI_HEAD);
            assert_true(first->link != VKPI_HEAD || earlier->is_result);
            kept_by_chains++;
        }
    }
    return kept_by_chains;
}

TEST(a_barrier_or_a_chain_keeps_each_dependency) {
    uint32_t kept_by_chains = 0;
    for (int round = 0; round < 2000; round++)
        kept_by_chains += check_random_chains();
    assert_true(kept_by_chains > 2000);
}

/* Each task changes a column of a matrix in place, from a random row on. */
static uint64_t comparisons_for_columns(uint32_t columns) {
    vkpi_access *accesses = test_allocate((size_t)2 * columns, sizeof *accesses);
    vkpi_task *tasks = test_allocate(columns, sizeof *tasks);
    for (uint32_t column = 0; column < columns; column++) {
        uint64_t first = random_below(64) * columns + column;
        vkpi_footprint footprint = vkpi_footprint_of(4096 + 4 * first, 64, 4, 4 * columns);
        accesses[(size_t)2 * column] = (vkpi_access){footprint, column, false, false};
        accesses[(size_t)2 * column + 1] = (vkpi_access){footprint, column, true, false};
        tasks[column].levels = 1;
    }
    comparisons = 0;
    schedule(accesses, (size_t)2 * columns, tasks, columns);
    for (uint32_t column = 0; column < columns; column++)
        assert_int_equal(tasks[column].start, 0);
    free(accesses);
    free(tasks);
    return comparisons;
}

TEST(ten_times_the_columns_take_about_ten_times_the_work) {
    uint64_t few = comparisons_for_columns(2000);
    assert_in_range(comparisons_for_columns(20000), 5 * few, 15 * few);
}

RUN_TESTS(CASE(readers_share_a_level_and_writers_wait), CASE(each_task_starts_as_early_as_it_may),
          CASE(no_task_starts_too_early_among_mixed_strides),
          CASE(a_step_joins_the_heads_whose_results_it_reads),
          CASE(a_step_follows_all_of_a_step_but_only_the_result_of_a_head),
          CASE(a_chain_stays_in_one_program_and_within_its_work),
          CASE(no_chain_is_formed_that_saves_no_level),
          CASE(a_barrier_or_a_chain_keeps_each_dependency),
          CASE(ten_times_the_columns_take_about_ten_times_the_work))
