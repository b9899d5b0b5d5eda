#include "ops/primitives.h"

#include <inttypes.h>

enum {
    ELEMENTS_PER_BATCH = 4,
    MAX_PREFETCHED = 4
};

static vkp_result choose_workgroup(vkpi_draft *draft, const vkp_kernel_desc *desc) {
    const vkpi_profile *profile = draft->profile;
    uint32_t size =
        desc->workgroup_size != 0 ? desc->workgroup_size : profile->policy.workgroup_size;
    VKPI_REQUIRE((size & (size - 1)) == 0, VKP_ERROR_ARGUMENT,
                 "workgroup_size is %u, not a power of two", size);
    VKPI_REQUIRE(size <= profile->max_workgroup_size, VKP_ERROR_LIMIT,
                 "workgroup_size is %u, past this device's limit of %u", size,
                 profile->max_workgroup_size);
    VKPI_REQUIRE(desc->shared_words <= vkpi_shared_words_limit(profile, size), VKP_ERROR_LIMIT,
                 "shared_words is %u, past this device's limit of %u", desc->shared_words,
                 vkpi_shared_words_limit(profile, size));
    VKPI_REQUIRE(desc->per_workgroup || desc->shared_words == 0, VKP_ERROR_ARGUMENT,
                 "shared_words needs per_workgroup");
    draft->code.form.workgroup_size = size;
    draft->code.form.shared_words = desc->shared_words;
    draft->code.form.flags = desc->per_workgroup ? VKPI_PER_WORKGROUP : 0;
    return VKP_OK;
}

static vkp_result bind_view(vkpi_draft *draft, const vkp_kernel_view *view, const char *taken) {
    bool writes = view->access != VKP_READ;
    const vkpi_port *port;
    VKPI_TRY(vkpi_add_symbol(&draft->code,
                             writes ? VKPI_WRITTEN_VIEW_SYMBOL : VKPI_READ_VIEW_SYMBOL, view->name,
                             view->view.type, taken));
    VKPI_REQUIRE((uint32_t)view->access <= VKP_READ_WRITE, VKP_ERROR_ARGUMENT,
                 "%s has no valid access", view->name);
    return vkpi_bind(draft, VKPI_NAMED_VIEW, &view->view, view->name,
                     VKPI_ANY_PLACE | VKPI_NATIVE | (writes ? VKPI_WRITES : 0), VKPI_WHOLE, &port);
}

static vkp_result describe(vkpi_draft *draft, const vkp_kernel_desc *desc) {
    const char *taken = desc->per_workgroup ? "i n lane " : "i n ";
    VKPI_REQUIRE(desc->body, VKP_ERROR_ARGUMENT, "body is null");
    VKPI_TRY(choose_workgroup(draft, desc));
    for (uint32_t i = 0; i < VKP_MAX_KERNEL_VIEWS && desc->views[i].name; i++)
        VKPI_TRY(bind_view(draft, &desc->views[i], taken));
    VKPI_TRY(vkpi_bind_named_values(draft, desc->values, VKP_MAX_KERNEL_VALUES, taken));
    bool takes_first_length = desc->size == 0 && !desc->per_workgroup && desc->views[0].name;
    uint64_t size = takes_first_length ? desc->views[0].view.count : desc->size;
    uint64_t most = desc->per_workgroup ? VKPI_MAX_GROUPS : VKP_MAX_COUNT;
    VKPI_REQUIRE(size <= most, VKP_ERROR_LIMIT, "size is %" PRIu64 ", past the limit of 2^%u", size,
                 vkpi_log2(most));
    vkpi_add_text(&draft->code, VKPI_HELPERS, desc->helpers);
    vkpi_add_text(&draft->code, VKPI_BODY, desc->body);
    return vkpi_bind_count(draft, &desc->count, size);
}

/* The views are the node's first ports. Only what the code decides may go into the inputs. */
static void set_walked_views(vkpi_lowering *l, const vkpi_node *node) {
    static const char *const names[MAX_PREFETCHED] = {"k_early0", "k_early1", "k_early2",
                                                      "k_early3"};
    vkpi_walks walks = node->code->walks;
    uint32_t prefetched = 0;
    for (uint32_t number = 0; walks.walked >> number != 0; number++) {
        const vkpi_port *view = &node->ports[number];
        if (!(walks.walked >> number & 1))
            continue;
        size_t item = vkpi_begin_item(&l->inputs, "walked");
        vkpi_set_number(&l->inputs, "number", number);
        vkpi_set_type(&l->inputs, "type", view->type);
        vkpi_set_number(&l->inputs, "is_read", !view->overwrites);
        vkpi_set_number(&l->inputs, "is_written", view->writes);
        vkpi_end_item(&l->inputs, item);
        if (!l->policy->prefetches || view->overwrites || vkpi_scalar_size(view->type) < 4 ||
            prefetched == MAX_PREFETCHED)
            continue;
        item = vkpi_begin_item(&l->inputs, "prefetched");
        vkpi_set_text(&l->inputs, "name", names[prefetched]);
        vkpi_end_item(&l->inputs, item);
        vkpi_pass_view(l, names[prefetched++], view);
    }
}

/* In a pass the walked elements are variables, so each must exist and be no other view's. */
static bool can_produce(const vkpi_lowering *l, const vkpi_node *node) {
    bool can = node->code->form.workgroup_size == l->policy->workgroup_size && !node->in_place &&
               node->code->walks.walked != 0;
    VKPI_FOR_PORTS(port, node) {
        bool is_walked =
            port->role == VKPI_NAMED_VIEW && (node->code->walks.walked >> (port - node->ports) & 1);
        can = can && (port->by_element || !(port->writes || is_walked));
    }
    return can;
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    const vkpi_code_form *form = &node->code->form;
    bool per_workgroup = (form->flags & VKPI_PER_WORKGROUP) != 0;
    vkpi_begin_stage(l, "kernel", form->workgroup_size);
    vkpi_use_shared_words(l, form->shared_words);
    vkpi_set_number(&l->inputs, "per_workgroup", per_workgroup);
    vkpi_pass_count(l, node->length, vkpi_port_of(node, VKPI_COUNT));
    vkpi_pass_code(l);
    if (per_workgroup)
        return vkpi_end_stage(l, node->length, 0);
    set_walked_views(l, node);
    l->traits.role = can_produce(l, node) ? VKPI_PRODUCES : VKPI_RUNS_ALONE;
    uint32_t steps = vkpi_affordable_steps(l, ELEMENTS_PER_BATCH * l->policy->batches_per_tile);
    l->head.needs.family = steps == 1 ? VKPI_CAPPED_LOOPS : 0;
    return vkpi_end_light_stage(l, form->workgroup_size * steps, node->length);
}

VKPI_DEFINE_PRIMITIVE(kernel, describe, lower)
