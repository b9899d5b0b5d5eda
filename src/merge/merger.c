/* A merger's life, and changes to its members. */
#include "merge/merger.h"

#include "base/views.h"
#include "merge/members.h"

vkp_result vkp_merger_create(vkp_context *context, const vkp_merger_desc *desc,
                             vkp_merger **merger) {
    VKPI_REQUIRE_GIVEN(merger);
    *merger = NULL;
    VKPI_REQUIRE_GIVEN(context);
    const vkpi_host *host = context->device.host;
    const vkpi_profile *profile = &context->device.physical.profile;
    const char *label = desc && desc->name ? desc->name : "vkprim merger";
    vkp_merger *created = vkpi_allocate(host, sizeof *created + strlen(label) + 1);
    if (!created)
        return VKPI_OUT_OF_MEMORY;
    memcpy(created->label, label, strlen(label) + 1);
    created->context = context;
    created->draft.profile = profile;
    created->draft.codes = &context->codes;
    created->draft.code.strings.host = host;
    vkpi_lowering_init(&created->plan.lowering, profile, &context->kinds);
    created->members.host = created->plan.table.host = created->report.host = host;
    created->plan.members = &created->members;
    created->plan.profile = profile;
    created->plan.separate = desc && desc->separate;
    created->tables.device = &context->device;
    *merger = created;
    return VKP_OK;
}

void vkp_merger_destroy(vkp_merger *merger) {
    if (!merger)
        return;
    vkpi_device *device = &merger->context->device;
    vkpi_submitter_destroy(device, &merger->submitter);
    vkpi_timer_destroy(device, &merger->timer);
    vkpi_destroy_device_tables(&merger->tables);
    vkpi_plan_destroy(&merger->plan);
    vkpi_truncate_nodes(&merger->members, 0);
    vkpi_text_free(&merger->draft.code.strings);
    vkpi_free(device->host, (void *)merger->pipelines.items);
    vkpi_text_free(&merger->report);
    vkpi_free(device->host, merger->members.temporaries.items);
    vkpi_free(device->host, (void *)merger->members.items);
    vkpi_free(device->host, merger);
}

uint32_t vkp_merger_member_count(const vkp_merger *merger) {
    return merger ? (uint32_t)merger->members.count : 0;
}

static void invalidate(vkp_merger *merger) {
    merger->is_planned = merger->is_built = false;
}

void vkp_merger_clear(vkp_merger *merger) {
    if (!merger)
        return;
    vkpi_truncate_nodes(&merger->members, 0);
    merger->members.temporaries.count = 0;
    invalidate(merger);
}

vkp_result vkp_merger_temporary(vkp_merger *merger, vkp_type type, uint64_t count, vkp_view *view) {
    VKPI_REQUIRE_GIVEN(merger);
    VKPI_REQUIRE_GIVEN(view);
    vkp_view made = vkp_view_at(VKPI_TEMPORARY_SPACE, type, count);
    VKPI_TRY(vkpi_view_check(&made, "the temporary"));
    VKPI_TRY(vkpi_add_temporary(merger->members.host, &merger->members.temporaries, made.size,
                                &made.base));
    invalidate(merger);
    *view = made;
    return VKP_OK;
}

static vkp_result put(vkp_merger *merger, uint32_t index, const vkpi_request *request) {
    vkpi_node *member = NULL;
    vkpi_node *replaced = NULL;
    vkp_result result =
        vkpi_make_node(&merger->draft, request->primitive, request->desc, request->name, &member);
    if (result == VKP_OK)
        result = vkpi_put_node(&merger->members, index, member, &replaced);
    if (result != VKP_OK) {
        vkpi_free(merger->members.host, member);
        vkpi_prefix_error("%s: ",
                          vkpi_title_of(index, request->primitive->name, request->name).text);
        return result;
    }
    merger->is_planned =
        merger->is_planned && replaced && vkpi_plan_update(&merger->plan, index, replaced);
    merger->is_built = false;
    vkpi_free(merger->members.host, replaced);
    return VKP_OK;
}

vkp_result vkpi_add_member(vkp_merger *merger, vkpi_request request) {
    VKPI_REQUIRE_GIVEN(merger);
    return put(merger, vkp_merger_member_count(merger), &request);
}

vkp_result vkpi_set_member(vkp_merger *merger, uint32_t member, vkpi_request request) {
    VKPI_REQUIRE_GIVEN(merger);
    VKPI_REQUIRE(member < vkp_merger_member_count(merger), VKP_ERROR_ARGUMENT,
                 "there is no member %u among the merger's %u", member,
                 vkp_merger_member_count(merger));
    return put(merger, member, &request);
}

vkp_result vkp_merger_add_merger(vkp_merger *merger, const vkp_merger *other) {
    VKPI_REQUIRE_GIVEN(merger);
    VKPI_REQUIRE_GIVEN(other);
    VKPI_REQUIRE(merger->context == other->context, VKP_ERROR_ARGUMENT,
                 "the mergers belong to different contexts");
    VKPI_TRY(vkpi_append_nodes(&merger->members, &other->members));
    invalidate(merger);
    return VKP_OK;
}
