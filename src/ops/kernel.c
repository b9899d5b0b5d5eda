#include "merge/entry.h"
#include "ops/user_code.h"

#include <inttypes.h>

enum {
    ELEMENTS_PER_BATCH = 4
};

typedef struct kernel {
    const vkp_kernel_desc *desc;
    vkpi_span views[VKP_MAX_KERNEL_VIEWS];
    uint32_t view_count;
    vkpi_value values[VKP_MAX_KERNEL_VALUES];
    uint32_t value_count;
    vkpi_count count;
    uint32_t workgroup_size;
} kernel;

static vkp_result bind_arguments(vkpi_lowering *l, kernel *k) {
    const vkp_kernel_desc *desc = k->desc;
    vkpi_names names;
    names.reserved = desc->per_workgroup ? "i n lane " : "i n ";
    names.count = 0;
    for (k->view_count = 0; k->view_count < VKP_MAX_KERNEL_VIEWS && desc->views[k->view_count].name;
         k->view_count++) {
        const vkp_kernel_view *view = &desc->views[k->view_count];
        VKPI_TRY(vkpi_add_name(&names, view->name));
        VKPI_REQUIRE((uint32_t)view->access <= VKP_READ_WRITE, VKP_ERROR_ARGUMENT,
                     "%s has no valid access", view->name);
        VKPI_TRY(vkpi_bind(l, &view->view, view->name,
                           VKPI_ANY_PLACE | (view->access != VKP_READ ? VKPI_WRITES : 0),
                           VKPI_WHOLE, &k->views[k->view_count]));
    }
    VKPI_TRY(vkpi_bind_user_values(l, desc->values, VKP_MAX_KERNEL_VALUES, &names, k->values,
                                   &k->value_count));
    uint64_t size = desc->size == 0 && !desc->per_workgroup && k->view_count > 0 ? k->views[0].count
                                                                                 : desc->size;
    VKPI_REQUIRE(size <= VKP_MAX_COUNT, VKP_ERROR_LIMIT,
                 "size is %" PRIu64 ", past the limit of 2^40", size);
    vkpi_may_fault_below(l, size);
    return vkpi_bind_count(l, &desc->count, size, &k->count);
}

static vkp_result choose_workgroup(const vkpi_lowering *l, kernel *k) {
    const vkp_kernel_desc *desc = k->desc;
    uint32_t size = k->workgroup_size =
        desc->workgroup_size != 0 ? desc->workgroup_size : l->policy->workgroup_size;
    VKPI_REQUIRE((size & (size - 1)) == 0, VKP_ERROR_ARGUMENT,
                 "workgroup_size is %u, not a power of two", size);
    VKPI_REQUIRE(size <= l->profile->max_workgroup_size, VKP_ERROR_LIMIT,
                 "workgroup_size is %u, past this device's limit of %u", size,
                 l->profile->max_workgroup_size);
    VKPI_REQUIRE(desc->shared_words <= vkpi_shared_words_limit(l, size), VKP_ERROR_LIMIT,
                 "shared_words is %u, past this device's limit of %u", desc->shared_words,
                 vkpi_shared_words_limit(l, size));
    VKPI_REQUIRE(desc->per_workgroup || desc->shared_words == 0, VKP_ERROR_ARGUMENT,
                 "shared_words needs per_workgroup");
    return VKP_OK;
}

static void emit_views(vkpi_lowering *l, const kernel *k) {
    static const char *const globals[VKP_MAX_KERNEL_VIEWS] = {
        "k_view0",  "k_view1",  "k_view2",  "k_view3", "k_view4",  "k_view5",
        "k_view6",  "k_view7",  "k_view8",  "k_view9", "k_view10", "k_view11",
        "k_view12", "k_view13", "k_view14", "k_view15"};
    VKPI_INCLUDE(l, "parts/kernel_views.glsl");
    for (uint32_t i = 0; i < k->view_count; i++) {
        const vkp_kernel_view *view = &k->desc->views[i];
        vkpi_pass_span(l, globals[i], &k->views[i]);
        VKPI_LINE(l,
                  view->access == VKP_READ ? "K_READ_VIEW($w0, $n, $t1)\n"
                                           : "K_WRITTEN_VIEW($w0, $n, $t1, $u2)\n",
                  globals[i], vkpi_string(l, view->name), view->view.type,
                  vkpi_scalar_size(view->view.type));
    }
}

static vkp_result lower_kernel(vkpi_lowering *l, const vkp_kernel_desc *desc) {
    kernel k;
    k.desc = desc;
    VKPI_REQUIRE(desc->body, VKP_ERROR_ARGUMENT, "body is null");
    VKPI_TRY(choose_workgroup(l, &k));
    VKPI_TRY(bind_arguments(l, &k));

    vkpi_begin_stage(l, k.workgroup_size);
    l->recipe.needs.shared_words = desc->shared_words;
    l->recipe.needs.arithmetic = desc->per_workgroup;
    vkpi_pass_count(l, &k.count);
    vkpi_define(l, "K_PER_WORKGROUP", desc->per_workgroup);
    emit_views(l, &k);
    vkpi_emit_user_scope(l, desc->values, k.values, k.value_count, desc->helpers);
    VKPI_LINE(l,
              desc->per_workgroup
                  ? "void k_body(int64_t k_user_i, int64_t k_user_n, uint k_user_lane) {{$b0}}\n"
                  : "void k_body(int64_t k_user_i, int64_t k_user_n) {{$b0}}\n",
              "body", vkpi_string(l, desc->body));
    uint32_t tile = 1;
    if (!desc->per_workgroup) {
        bool loops =
            vkpi_spends_loop_budget(l, desc->body) || vkpi_spends_loop_budget(l, desc->helpers);
        tile = k.workgroup_size * (loops ? 1 : ELEMENTS_PER_BATCH * l->policy->batches_per_tile);
        vkpi_pass_u32(l, "k_tile", tile);
    }
    VKPI_INCLUDE(l, "stages/kernel.glsl");
    return vkpi_end_stage(l, vkpi_divide_up(k.count.most, tile), 0);
}

VKPI_DEFINE_PRIMITIVE(kernel, lower_kernel)
