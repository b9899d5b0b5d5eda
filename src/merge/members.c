#include "merge/members.h"

static uint32_t find_kind(const vkpi_members *members, const vkpi_kind *kind) {
    uint32_t i = 0;
    while (i < members->kind_count && members->kinds[i] != kind)
        i++;
    return i;
}

static void release_kinds(vkpi_members *members, const vkpi_member *member, uint32_t stage_count) {
    for (uint32_t stage = 0; stage < stage_count; stage++) {
        uint32_t i = find_kind(members, member->stages[stage].kind);
        if (--members->kind_uses[i] == 0) {
            members->kind_count--;
            members->kinds[i] = members->kinds[members->kind_count];
            members->kind_uses[i] = members->kind_uses[members->kind_count];
        }
    }
}

static bool retain_kinds(vkpi_members *members, const vkpi_member *member) {
    for (uint32_t stage = 0; stage < member->stage_count; stage++) {
        uint32_t i = find_kind(members, member->stages[stage].kind);
        if (i == VKP_MAX_KINDS) {
            release_kinds(members, member, stage);
            return false;
        }
        if (i == members->kind_count) {
            members->kinds[members->kind_count++] = member->stages[stage].kind;
            members->kind_uses[i] = 0;
        }
        members->kind_uses[i]++;
    }
    return true;
}

vkp_result vkpi_require_member_count(uint64_t count) {
    VKPI_REQUIRE(count <= VKP_MAX_MEMBERS, VKP_ERROR_LIMIT, "a merger holds at most %u members",
                 VKP_MAX_MEMBERS);
    return VKP_OK;
}

vkp_result vkpi_members_put(vkpi_members *members, uint32_t index, vkpi_member *member,
                            vkpi_member **replaced) {
    VKPI_TRY(vkpi_require_member_count((uint64_t)index + 1));
    VKPI_TRY(VKPI_RESERVE(members->host, members->list, (size_t)index + 1));
    vkpi_member *old = index < members->list.count ? members->list.items[index] : NULL;
    if (old)
        release_kinds(members, old, old->stage_count);
    if (!retain_kinds(members, member)) {
        if (old)
            (void)retain_kinds(members, old);
        return VKPI_FAIL(
            VKP_ERROR_LIMIT,
            "a merger holds at most %u kinds of member; pass numbers as values, not in the GLSL",
            VKP_MAX_KINDS);
    }
    members->list.items[index] = member;
    members->list.count += old ? 0 : 1;
    members->access_count += member->access_count;
    members->access_count -= old ? old->access_count : 0;
    *replaced = old;
    return VKP_OK;
}

void vkpi_members_truncate(vkpi_members *members, size_t count) {
    while (members->list.count > count) {
        vkpi_member *member = members->list.items[--members->list.count];
        release_kinds(members, member, member->stage_count);
        members->access_count -= member->access_count;
        vkpi_free(members->host, member);
    }
}
