#include "graph/schedule.h"

#include "base/numbers.h"
#include "graph/access_tree.h"

#include <string.h>

enum {
    MAX_JOINED_CHAINS = 8,
    MAX_VISITS = 512 /* of nodes, to find the chains that a step waits for */
};

/* Each task starts as a chain of its own. Joined chains form a tree, whose root has the sums. */
typedef struct chain {
    uint32_t parent;
    uint32_t steps;
    uint32_t work;
    uint32_t first_level; /* these two are what its tasks would have without chains */
    uint32_t last_level;
    bool is_heavy;
} chain;

typedef struct scheduler {
    const vkpi_workload *workload;
    vkpi_access_tree tree;
    chain *chains; /* null while it schedules without them */
    uint32_t found[MAX_JOINED_CHAINS];
    uint32_t found_count;
    uint32_t visits_left;
} scheduler;

static bool is_step(const vkpi_task *task) {
    return task->link >= VKPI_LIGHT_STEP;
}

static uint32_t root_of(const scheduler *s, uint32_t task) {
    while (s->chains[task].parent != task)
        task = s->chains[task].parent = s->chains[s->chains[task].parent].parent;
    return task;
}

static bool was_found(const scheduler *s, uint32_t task) {
    for (uint32_t i = 0; task != VKPI_NO_ONE_CHAIN && i < s->found_count; i++) {
        if (s->found[i] == root_of(s, task))
            return true;
    }
    return false;
}

/* Adds the chains whose writes, or reads, overlap the footprint and are over only at that level.
 * Returns false if one of those accesses cannot be followed in a chain, or if they are too many. */
static bool find_chains(scheduler *s, const vkpi_footprint *footprint, bool writes,
                        uint32_t level) {
    size_t pending[64] = {1};
    for (size_t count = 1; count > 0;) {
        size_t n = pending[--count];
        const vkpi_tree_node *node = &s->tree.nodes[n];
        if (node->over[writes] < level ||
            !vkpi_footprints_overlap(&node->cover[writes], footprint) ||
            (node->over[writes] == level && was_found(s, node->chain[writes])))
            continue;
        if (s->visits_left-- == 0)
            return false;
        if (n < s->tree.first_leaf) {
            pending[count++] = 2 * n;
            pending[count++] = 2 * n + 1;
        } else if (node->chain[writes] == VKPI_NO_ONE_CHAIN ||
                   s->found_count == MAX_JOINED_CHAINS) {
            return false;
        } else {
            s->found[s->found_count++] = root_of(s, node->chain[writes]);
        }
    }
    return true;
}

/* Steps that do not depend on each other would run side by side without the chain, so it takes only
 * few of those, and only light ones. */
static void try_to_chain(scheduler *s, uint32_t index) {
    vkpi_task *tasks = s->workload->tasks;
    chain sum = s->chains[index];
    for (uint32_t i = 0; i < s->found_count; i++) {
        const chain *other = &s->chains[s->found[i]];
        if (tasks[s->found[i]].program != tasks[index].program)
            return;
        sum = (chain){s->found[0],
                      sum.steps + other->steps,
                      sum.work + other->work,
                      vkpi_min32(sum.first_level, other->first_level),
                      vkpi_max32(sum.last_level, other->last_level),
                      sum.is_heavy || other->is_heavy};
    }
    uint32_t depth = sum.last_level - sum.first_level + 1;
    if (sum.work > s->workload->chain_work || sum.steps > (sum.is_heavy ? depth : 2 * depth + 1))
        return;
    for (uint32_t i = 0; i < s->found_count; i++) {
        s->chains[s->found[i]].parent = sum.parent;
        tasks[s->found[i]].is_chained = true;
    }
    s->chains[index].parent = sum.parent;
    s->chains[sum.parent] = sum;
    tasks[index].is_chained = true;
    tasks[index].start--;
}

/* The task has the accesses from first to end. */
static void schedule_task(scheduler *s, size_t first, size_t end) {
    const vkpi_access *accesses = s->workload->accesses;
    uint32_t index = accesses[first].task;
    vkpi_task *task = &s->workload->tasks[index];
    for (size_t i = first; i < end; i++) {
        if (s->tree.node_of_access[i] != 0)
            vkpi_delay_past(&s->tree, &accesses[i].footprint, true, task);
        if (s->tree.node_of_access[i] != 0 && accesses[i].writes)
            vkpi_delay_past(&s->tree, &accesses[i].footprint, false, task);
    }
    bool may_follow = s->chains && is_step(task) && task->start > 0;
    s->found_count = 0;
    s->visits_left = MAX_VISITS;
    for (size_t i = first; may_follow && i < end; i++)
        may_follow =
            s->tree.node_of_access[i] == 0 ||
            (find_chains(s, &accesses[i].footprint, true, task->start) &&
             (!accesses[i].writes || find_chains(s, &accesses[i].footprint, false, task->start)));
    if (may_follow)
        try_to_chain(s, index);
    for (size_t i = first; i < end; i++) {
        bool can_be_followed = is_step(task) || (task->link == VKPI_HEAD && accesses[i].is_result);
        vkpi_mark_access(&s->tree, i, task->start + task->levels,
                         s->chains && can_be_followed ? root_of(s, index) : VKPI_NO_ONE_CHAIN);
    }
}

/* Returns the number of levels. */
static uint32_t schedule_all(scheduler *s) {
    const vkpi_workload *w = s->workload;
    uint32_t levels = 0;
    for (size_t first = 0, end = 0; first < w->access_count; first = end) {
        const vkpi_task *task = &w->tasks[w->accesses[first].task];
        while (end < w->access_count && w->accesses[end].task == w->accesses[first].task)
            end++;
        schedule_task(s, first, end);
        levels = vkpi_max32(levels, task->start + task->levels);
    }
    return levels;
}

static vkp_result schedule_with_chains(scheduler *s, const vkpi_host *host, uint32_t plain_levels) {
    const vkpi_workload *w = s->workload;
    vkpi_task *plain = vkpi_allocate(host, w->task_count * (sizeof *plain + sizeof *s->chains));
    if (!plain)
        return VKPI_OUT_OF_MEMORY;
    s->chains = (chain *)(plain + w->task_count);
    for (uint32_t i = 0; i < w->task_count; i++) {
        const vkpi_task *task = memcpy(&plain[i], &w->tasks[i], sizeof *plain);
        s->chains[i] = (chain){i,           is_step(task) ? 1 : 0, task->work,
                               task->start, task->start,           task->link == VKPI_HEAVY_STEP};
        w->tasks[i].start = 0;
    }
    vkpi_unmark_accesses(&s->tree);
    bool pays = schedule_all(s) < plain_levels;
    for (uint32_t i = 0; i < w->task_count; i++) {
        w->tasks[i].chain = root_of(s, i);
        w->tasks[i] = pays ? w->tasks[i] : plain[i];
    }
    vkpi_free(host, plain);
    return VKP_OK;
}

vkp_result vkpi_schedule(const vkpi_host *host, const vkpi_workload *workload) {
    scheduler s = {.workload = workload};
    vkp_result result =
        vkpi_make_access_tree(&s.tree, host, workload->accesses, workload->access_count);
    if (result == VKP_OK && s.tree.leaf_count > 0) {
        uint32_t levels = schedule_all(&s);
        bool has_waiting_step = false;
        for (size_t i = 0; i < workload->task_count; i++)
            has_waiting_step =
                has_waiting_step || (is_step(&workload->tasks[i]) && workload->tasks[i].start > 0);
        if (has_waiting_step)
            result = schedule_with_chains(&s, host, levels);
    }
    vkpi_destroy_access_tree(&s.tree, host);
    return result;
}
