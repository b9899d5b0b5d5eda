// Workgroup reductions and scans. Takes the macros that subgroup.glsl lists and defines its
// functions too. With VKP_NAME sum this adds, in the order of (vkp_subgroup(), vkp_lane()):
//   vkp_workgroup_sum(value)
//   vkp_workgroup_inclusive_sum(value)
//   vkp_workgroup_exclusive_sum(value, out total)
// The whole workgroup calls them together, and every invocation gets the result.
// For values of more than 4 words, define VKP_MAX_WORDS before the first include.
#define VKP_KEEP_OPERATOR
#include "subgroup.glsl"
#undef VKP_KEEP_OPERATOR
#include "workgroup_storage.glsl"

#if VKP_WORDS > VKP_MAX_WORDS
#error "define VKP_MAX_WORDS as the largest VKP_WORDS"
#endif

// Combines the totals of the earlier subgroups. Each invocation walks all of them, because a
// workgroup may hold more subgroups than a subgroup has lanes.
VKP_TYPE VKP_NAMED(vkp_earlier_subgroups_)(VKP_TYPE subgroup_total, out VKP_TYPE total) {
    VKP_TYPE earlier = VKP_IDENTITY;
    total = subgroup_total;
#ifndef VKP_ONE_SUBGROUP
    if (VKP_MAX_SUBGROUPS > 1) {
        if (vkp_lane() == 0) {
            uint first = vkp_subgroup() * VKP_WORDS;
            VKP_EACH_WORD(vkp_subgroup_totals[first + i] = vkp_word(subgroup_total, i))
        }
        barrier();
        total = VKP_IDENTITY;
        for (uint subgroup = 0; subgroup < vkp_subgroup_count(); subgroup++) {
            VKP_TYPE next = subgroup_total;
            VKP_EACH_WORD(vkp_set_word(next, i, vkp_subgroup_totals[subgroup * VKP_WORDS + i]))
            earlier = subgroup == vkp_subgroup() ? total : earlier;
            total = VKP_COMBINE(total, next);
        }
        barrier();
    }
#endif
    return earlier;
}

VKP_TYPE VKP_NAMED(vkp_workgroup_)(VKP_TYPE value) {
    VKP_TYPE total;
    VKP_NAMED(vkp_earlier_subgroups_)(VKP_NAMED(vkp_subgroup_)(value), total);
    return total;
}

VKP_TYPE VKP_NAMED(vkp_workgroup_exclusive_)(VKP_TYPE value, out VKP_TYPE total) {
    VKP_TYPE subgroup_total;
    VKP_TYPE before = VKP_NAMED(vkp_subgroup_exclusive_)(value, subgroup_total);
    VKP_TYPE earlier = VKP_NAMED(vkp_earlier_subgroups_)(subgroup_total, total);
    return VKP_COMBINE(earlier, before);
}

VKP_TYPE VKP_NAMED(vkp_workgroup_inclusive_)(VKP_TYPE value) {
    VKP_TYPE total;
    VKP_TYPE before = VKP_NAMED(vkp_workgroup_exclusive_)(value, total);
    return VKP_COMBINE(before, value);
}

#include "end_operator.glsl"
