/* shaders/parts/gather_tiles.glsl describes the passes. */
#include "ops/gather_passes.h"

enum {
    RECORD_SIZE = 4,
    MIN_RUN = 8,    /* a tile has at least this many indices for each window */
    MIN_TEAM = 32,  /* threads for a run; two teams in one subgroup would wait for each other */
    BATCH = 4,      /* tiles */
    MAX_BATCHES = 4 /* for a team */
};

typedef struct windows {
    uint32_t workgroup_size, tile, shared_words;
    uint32_t bits, count, tiles;
    vkpi_port pending, runs, slots;
} windows;

static windows choose_windows(const vkpi_lowering *l, const vkpi_gather *g) {
    windows w = {.workgroup_size = 2 * vkpi_min32(l->policy->gather_workgroup_size,
                                                  l->profile->max_workgroup_size)};
    do {
        w.workgroup_size /= 2;
        w.tile = w.workgroup_size * l->policy->gather_items;
        w.shared_words = w.tile + w.tile / MIN_RUN;
    } while (w.shared_words > vkpi_shared_words_limit(l->profile, w.workgroup_size));
    w.bits = vkpi_log2(l->policy->gather_window_bytes / g->input->stride);
    /* Short runs cost more than a window that fits the cache less well. */
    if ((g->input->count >> w.bits) > w.tile / MIN_TEAM)
        w.bits++;
    w.count =
        (uint32_t)vkpi_min(vkpi_divide_up(g->input->count, UINT64_C(1) << w.bits), UINT32_MAX);
    return w;
}

bool vkpi_gather_has_windows(const vkpi_lowering *l, const vkpi_gather *g) {
    return l->policy->gather_window_bytes != 0 && g->units.record_size == RECORD_SIZE;
}

bool vkpi_windows_pay(const vkpi_lowering *l, const vkpi_gather *g) {
    uint64_t least = l->policy->gather_windowed_from;
    /* With far fewer indices than records, a cached window would not be read twice. */
    if (g->input->count < least || l->node->length < vkpi_max(least, g->input->count / 4) ||
        g->input->count > UINT32_MAX || g->units.chosen != RECORD_SIZE ||
        g->output->stride != RECORD_SIZE)
        return false;
    windows w = choose_windows(l, g);
    return w.count <= w.tile / MIN_RUN;
}

static void set_tiles(vkpi_lowering *l, const windows *w) {
    vkpi_pass_view(l, "k_pending", &w->pending);
    vkpi_pass_view(l, "k_runs", &w->runs);
    vkpi_pass_view(l, "k_slots", &w->slots);
    vkpi_pass_word(l, "k_tiles", w->tiles);
    vkpi_set_number(&l->inputs, "tile", w->tile);
    vkpi_set_number(&l->inputs, "items", w->tile / w->workgroup_size);
    vkpi_set_number(&l->inputs, "batch", BATCH);
}

static vkp_result lower_grouping(vkpi_lowering *l, const vkpi_gather *g, const windows *w) {
    vkpi_begin_gather_stage(l, g, "gather_group", w->workgroup_size);
    l->head.needs.family = VKPI_GATHER_GROUPING;
    vkpi_use_shared_words(l, w->shared_words);
    set_tiles(l, w);
    vkpi_pass_word(l, "k_windows", w->count);
    vkpi_pass_word(l, "k_window_bits", w->bits);
    vkpi_set_number(&l->inputs, "windows_per_thread", l->policy->gather_items / MIN_RUN);
    return vkpi_end_stage(l, w->pending.count, 0);
}

static vkp_result lower_lookup(vkpi_lowering *l, const vkpi_gather *g, const windows *w) {
    uint32_t size = l->policy->workgroup_size;
    uint64_t team = vkpi_clamp(vkpi_floor_power(w->tile / vkpi_max(w->count, 1)), MIN_TEAM, size);
    uint64_t teams = size / team;
    /* With local indices this pass only starts workgroups, so it should have few. */
    uint64_t batches =
        vkpi_clamp(w->pending.count / teams / l->policy->gather_groups_per_window, 1, MAX_BATCHES);
    uint64_t groups_per_window = vkpi_divide_up(w->pending.count, teams * batches);
    vkpi_begin_stage(l, "gather_window", size);
    set_tiles(l, w);
    vkpi_pass_view(l, "k_input", g->input);
    vkpi_pass_view(l, "k_output", g->output);
    vkpi_pass_word(l, "k_team_bits", vkpi_log2(team));
    vkpi_pass_word(l, "k_groups_per_window", (uint32_t)groups_per_window);
    vkpi_pass_word(l, "k_batches", (uint32_t)batches);
    vkpi_set_number(&l->inputs, "most_batches", MAX_BATCHES);
    return vkpi_end_stage(l, groups_per_window * w->count, 0);
}

static vkp_result lower_restoring(vkpi_lowering *l, const vkpi_gather *g, const windows *w) {
    vkpi_begin_stage(l, "gather_restore", w->workgroup_size);
    l->head.needs.family = VKPI_GATHER_RESTORING;
    vkpi_use_shared_words(l, w->tile);
    set_tiles(l, w);
    vkpi_pass_view(l, "k_output", g->output);
    return vkpi_end_stage(l, w->pending.count, 0);
}

vkp_result vkpi_lower_windows(vkpi_lowering *l, const vkpi_gather *g, bool runs) {
    windows w = choose_windows(l, g);
    uint64_t tiles = runs ? vkpi_divide_up(l->node->length, w.tile) : 0;
    w.tiles = (uint32_t)tiles;
    w.pending = vkpi_take_scratch(l, VKP_U32, vkpi_divide_up(tiles, BATCH));
    w.runs = vkpi_take_scratch(l, VKP_U32, tiles * w.count);
    w.slots = vkpi_take_scratch(l, VKP_U32, tiles * w.tile / 2);
    VKPI_TRY(lower_grouping(l, g, &w));
    VKPI_TRY(lower_lookup(l, g, &w));
    return lower_restoring(l, g, &w);
}
