// Subgroup reductions and scans for one associative operator, in lane order, so it need not
// commute. Include this once for each operator, after defining (they are undefined afterwards):
//   VKP_NAME           the functions' suffix
//   VKP_TYPE           the values' type
//   VKP_WORDS          its 32-bit words (see words.glsl)
//   VKP_IDENTITY       the operator's identity
//   VKP_COMBINE(a, b)  the operator; a is the earlier value
// Optionally define VKP_PLAIN_OPERATOR too, if it commutes and may be given any bits. That is faster.
// With VKP_NAME sum this gives, to every lane:
//   vkp_subgroup_sum(value)
//   vkp_subgroup_inclusive_sum(value)
//   vkp_subgroup_exclusive_sum(value, out total)
//   vkp_cluster_sum(value, width)    over each run of width lanes, a uniform power of two
#include "lanes.glsl"
#include "words.glsl"

#define VKP_NAMED(prefix) VKP_JOIN(prefix, VKP_NAME)

// Repeats a statement for each word i of a value. One word needs no loop, which matters because a
// driver may ignore [[unroll]], and then shuffles wait for each other.
#if defined(VKP_EACH_WORD)
#elif VKP_WORDS == 1
#define VKP_EACH_WORD(statement) { const uint i = 0; statement; }
#else
#define VKP_EACH_WORD(statement) [[unroll]] for (uint i = 0; i < VKP_WORDS; i++) statement;
#endif

VKP_TYPE VKP_NAMED(vkp_shuffle_)(VKP_TYPE value, uint lane) {
    VKP_TYPE other = value;
    VKP_EACH_WORD(vkp_set_word(other, i, vkp_shuffle(vkp_word(value, i), lane)))
    return other;
}

VKP_TYPE VKP_NAMED(vkp_shuffle_up_)(VKP_TYPE value, uint gap) {
    VKP_TYPE other = value;
    VKP_EACH_WORD(vkp_set_word(other, i, VKP_SHUFFLE_UP(vkp_word(value, i), gap)))
    return other;
}

VKP_TYPE VKP_NAMED(vkp_shuffle_xor_)(VKP_TYPE value, uint gap) {
    VKP_TYPE other = value;
    VKP_EACH_WORD(vkp_set_word(other, i, VKP_SHUFFLE_XOR(vkp_word(value, i), gap)))
    return other;
}

VKP_TYPE VKP_NAMED(vkp_last_lane_)(VKP_TYPE value) {
    VKP_TYPE other = value;
    VKP_EACH_WORD(vkp_set_word(other, i, VKP_LAST_LANE(vkp_word(value, i))))
    return other;
}

// A step of Kogge and Stone's scan: lanes use only lower ones, so missing lanes need no padding.
VKP_TYPE VKP_NAMED(vkp_scan_step_)(VKP_TYPE value, uint width, uint gap) {
#if defined(VKP_PLAIN_OPERATOR) && defined(VKP_RELATIVE_SHUFFLES)
    VKP_TYPE earlier = value;
    VKP_EACH_WORD(vkp_set_word(earlier, i, subgroupShuffleUp(vkp_word(value, i), gap)))
#else
    VKP_TYPE earlier = VKP_NAMED(vkp_shuffle_up_)(value, gap);
#endif
    VKP_TYPE both = VKP_COMBINE(earlier, value);
    bool reaches = (vkp_lane() & (width - 1)) >= gap;
    return reaches ? both : value;
}

// Written out, since a driver may leave a loop rolled.
VKP_TYPE VKP_NAMED(vkp_cluster_inclusive_)(VKP_TYPE value, uint width) {
    value = VKP_NAMED(vkp_scan_step_)(value, width, 1);
    value = VKP_NAMED(vkp_scan_step_)(value, width, 2);
#if VKP_MAX_LANES > 4
    value = VKP_NAMED(vkp_scan_step_)(value, width, 4);
#endif
#if VKP_MAX_LANES > 8
    value = VKP_NAMED(vkp_scan_step_)(value, width, 8);
#endif
#if VKP_MAX_LANES > 16
    value = VKP_NAMED(vkp_scan_step_)(value, width, 16);
#endif
#if VKP_MAX_LANES > 32
    value = VKP_NAMED(vkp_scan_step_)(value, width, 32);
#endif
#if VKP_MAX_LANES > 64
    value = VKP_NAMED(vkp_scan_step_)(value, width, 64);
#endif
    return value;
}

#ifdef VKP_RELATIVE_SHUFFLES
// Both lanes of a pair combine the lower with the upper. So all build the tree of a scan's last lane.
VKP_TYPE VKP_NAMED(vkp_exchange_step_)(VKP_TYPE value, uint width, uint gap) {
    VKP_TYPE other = VKP_NAMED(vkp_shuffle_xor_)(value, gap);
#ifdef VKP_PLAIN_OPERATOR
    VKP_TYPE both = VKP_COMBINE(value, other);
#else
    bool is_upper = (vkp_lane() & gap) != 0;
    VKP_TYPE lower = is_upper ? other : value;
    VKP_TYPE upper = is_upper ? value : other;
    VKP_TYPE both = VKP_COMBINE(lower, upper);
#endif
    return gap < width ? both : value;
}

VKP_TYPE VKP_NAMED(vkp_cluster_)(VKP_TYPE value, uint width) {
    value = VKP_NAMED(vkp_exchange_step_)(value, width, 1);
    value = VKP_NAMED(vkp_exchange_step_)(value, width, 2);
#if VKP_MAX_LANES > 4
    value = VKP_NAMED(vkp_exchange_step_)(value, width, 4);
#endif
#if VKP_MAX_LANES > 8
    value = VKP_NAMED(vkp_exchange_step_)(value, width, 8);
#endif
#if VKP_MAX_LANES > 16
    value = VKP_NAMED(vkp_exchange_step_)(value, width, 16);
#endif
#if VKP_MAX_LANES > 32
    value = VKP_NAMED(vkp_exchange_step_)(value, width, 32);
#endif
#if VKP_MAX_LANES > 64
    value = VKP_NAMED(vkp_exchange_step_)(value, width, 64);
#endif
    return value;
}
#else
VKP_TYPE VKP_NAMED(vkp_cluster_)(VKP_TYPE value, uint width) {
    uint last = min(vkp_lane() | (width - 1), vkp_lane_count() - 1);
    return VKP_NAMED(vkp_shuffle_)(VKP_NAMED(vkp_cluster_inclusive_)(value, width), last);
}
#endif

// Never subgroupAdd or its kin: in some shaders NVIDIA's driver 580 leaves lanes out of them.
VKP_TYPE VKP_NAMED(vkp_subgroup_)(VKP_TYPE value) {
    return VKP_NAMED(vkp_last_lane_)(VKP_NAMED(vkp_cluster_inclusive_)(value, vkp_subgroup_width()));
}

VKP_TYPE VKP_NAMED(vkp_subgroup_inclusive_)(VKP_TYPE value) {
    return VKP_NAMED(vkp_cluster_inclusive_)(value, vkp_subgroup_width());
}

VKP_TYPE VKP_NAMED(vkp_subgroup_exclusive_)(VKP_TYPE value, out VKP_TYPE total) {
    VKP_TYPE inclusive = VKP_NAMED(vkp_subgroup_inclusive_)(value);
    total = VKP_NAMED(vkp_last_lane_)(inclusive);
    VKP_TYPE before = VKP_NAMED(vkp_shuffle_up_)(inclusive, 1);
    VKP_TYPE identity = VKP_IDENTITY;
    bool first = vkp_lane() == 0;
    return first ? identity : before;
}

#ifndef VKP_KEEP_OPERATOR
#include "end_operator.glsl"
#endif
