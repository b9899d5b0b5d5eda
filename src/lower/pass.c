#include "lower/pass.h"

#include "lower/map_stage.h"
#include "lower/reduce_stage.h"

const char *vkpi_field_name(uint32_t field) {
    static const char *const names[VKPI_MAX_FIELDS] = {
        "k_field0",  "k_field1",  "k_field2",  "k_field3", "k_field4",  "k_field5",
        "k_field6",  "k_field7",  "k_field8",  "k_field9", "k_field10", "k_field11",
        "k_field12", "k_field13", "k_field14", "k_field15"};
    return names[field];
}

uint32_t vkpi_loaded_size(const vkpi_feed *feed) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < feed->wiring.field_count; i++)
        size +=
            feed->wiring.fields[i].is_loaded ? vkp_type_size(feed->wiring.fields[i].view->type) : 0;
    return size;
}

static void set_wires(vkpi_lowering *l, const vkpi_wiring *wiring, uint32_t step) {
    for (uint32_t wire = 0; wiring && wire < wiring->wire_counts[step]; wire++) {
        size_t item = vkpi_begin_item(&l->inputs, "wires");
        vkpi_set_text(&l->inputs, "name", vkpi_field_name(wiring->wires[step][wire]));
        vkpi_end_item(&l->inputs, item);
    }
}

uint32_t vkpi_set_steps(vkpi_lowering *l, const vkpi_step *steps, uint32_t count,
                        const vkpi_wiring *wiring) {
    uint32_t words = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_fold = steps[i].traits.role == VKPI_FOLDS;
        size_t item = vkpi_begin_item(&l->inputs, "steps");
        vkpi_set_number(&l->inputs, "offset", vkpi_pass_step(l, &steps[i].alone, steps[i].member));
        vkpi_set_number(&l->inputs, "is_fold", is_fold);
        set_wires(l, wiring, i);
        vkpi_set_kind(&l->inputs, steps[i].alone.kind);
        vkpi_end_item(&l->inputs, item);
        l->head.step_codes[l->head.step_count++] = steps[i].node->code;
        if (!is_fold)
            continue;
        item = vkpi_begin_item(&l->inputs, "folds");
        vkpi_set_number(&l->inputs, "step", i);
        vkpi_set_number(&l->inputs, "first_word", words);
        vkpi_set_number(&l->inputs, "end_word", words += steps[i].traits.state_words);
        vkpi_end_item(&l->inputs, item);
    }
    return words;
}

vkp_result vkpi_lower_pass(vkpi_lowering *l, const vkpi_step *steps, uint32_t count) {
    const vkpi_step *last = &steps[count - 1];
    const vkpi_node *nodes[VKPI_MAX_STEPS] = {0};
    bool has_fold = false;
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = steps[i].node;
        has_fold = has_fold || steps[i].traits.role == VKPI_FOLDS;
    }
    vkpi_feed feed = {.steps = steps, .has_leader = last->traits.role == VKPI_LEADS};
    feed.step_count = count - (feed.has_leader ? 1 : 0);
    vkpi_wire(&feed.wiring, nodes, count);
    vkpi_begin_node(l, last->node, last->member);
    l->feed = &feed;
    vkp_result result;
    if (feed.has_leader)
        result = last->node->primitive->lower(l, last->node);
    else
        result = has_fold ? vkpi_lower_fed_reduce_stage(l) : vkpi_lower_fed_map_stage(l);
    l->feed = NULL;
    l->stages.count = feed.has_misfit ? 0 : l->stages.count;
    return result;
}
