// Subgroups as the reductions and scans see them. Include this after the local_size layout.
//
// Optional, defined before the first include:
//   VKP_SHARED_MEMORY_PATH  use no subgroup operations. A subgroup is then VKP_SUBGROUP_SIZE
//                           (default 32) consecutive invocations, and the whole workgroup must
//                           make every call together.
//   VKP_SUBGROUP_SIZE       otherwise a promise that subgroups are full and of this size, which is
//                           faster. Without it they may have any size and any lanes missing.
//   VKP_RELATIVE_SHUFFLES   with that promise, another: the device has subgroupShuffleUp. No lane
//                           is then computed for a shuffle, which on Adreno takes a loop.
#ifndef VKP_LANES_GLSL
#define VKP_LANES_GLSL

#extension GL_EXT_control_flow_attributes : require

#define VKP_PASTE(a, b) a##b
#define VKP_JOIN(a, b) VKP_PASTE(a, b)

#ifndef VKP_WORKGROUP_SIZE
#define VKP_WORKGROUP_SIZE (gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z)
#endif

#if defined(VKP_SHARED_MEMORY_PATH) && !defined(VKP_SUBGROUP_SIZE)
#define VKP_SUBGROUP_SIZE 32
#endif

#if defined(VKP_RELATIVE_SHUFFLES) && (defined(VKP_SHARED_MEMORY_PATH) || !defined(VKP_SUBGROUP_SIZE))
#undef VKP_RELATIVE_SHUFFLES
#endif

#ifdef VKP_SUBGROUP_SIZE
#define VKP_MAX_LANES VKP_SUBGROUP_SIZE
#ifndef VKP_MAX_SUBGROUPS
#define VKP_MAX_SUBGROUPS ((VKP_WORKGROUP_SIZE + VKP_SUBGROUP_SIZE - 1) / VKP_SUBGROUP_SIZE)
#endif
uint vkp_subgroup_count() { return VKP_MAX_SUBGROUPS; }
uint vkp_subgroup_width() { return VKP_SUBGROUP_SIZE; }
#endif

// vkp_lane() counts the lanes that are present, from 0 to vkp_lane_count() - 1.
#ifdef VKP_SHARED_MEMORY_PATH

shared uint vkp_lane_words[VKP_WORKGROUP_SIZE];

uint vkp_subgroup() { return gl_LocalInvocationIndex / VKP_SUBGROUP_SIZE; }
uint vkp_lane() { return gl_LocalInvocationIndex % VKP_SUBGROUP_SIZE; }

uint vkp_lane_count() {
    return min(uint(VKP_WORKGROUP_SIZE) - vkp_subgroup() * VKP_SUBGROUP_SIZE, vkp_subgroup_width());
}

uint vkp_shuffle(uint word, uint lane) {
    vkp_lane_words[gl_LocalInvocationIndex] = word;
    barrier();
    word = vkp_lane_words[vkp_subgroup() * VKP_SUBGROUP_SIZE + lane];
    barrier();
    return word;
}

#else

#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#ifdef VKP_RELATIVE_SHUFFLES
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif

#ifdef VKP_SUBGROUP_SIZE

uint vkp_subgroup() { return VKP_MAX_SUBGROUPS == 1 ? 0u : gl_SubgroupID; }
uint vkp_lane() { return gl_SubgroupInvocationID; }
uint vkp_lane_count() { return VKP_SUBGROUP_SIZE; }
uint vkp_shuffle(uint word, uint lane) { return subgroupShuffle(word, lane); }

#else

#define VKP_MAX_LANES 128
#define VKP_MAX_SUBGROUPS VKP_WORKGROUP_SIZE
// Lavapipe 22.3 leaves a partly filled subgroup out of gl_NumSubgroups.
uint vkp_subgroup_count() {
    return max(gl_NumSubgroups, (VKP_WORKGROUP_SIZE + gl_SubgroupSize - 1) / gl_SubgroupSize);
}

uint vkp_subgroup_width() { return gl_SubgroupSize; }
uint vkp_subgroup() { return gl_SubgroupID; }
uint vkp_lane() { return subgroupBallotExclusiveBitCount(subgroupBallot(true)); }
uint vkp_lane_count() { return subgroupBallotBitCount(subgroupBallot(true)); }

uint vkp_shuffle(uint word, uint lane) {
    uvec4 present = subgroupBallot(true);
    uint highest = subgroupBallotFindMSB(present);
    uint id = lane;
    if (highest >= subgroupBallotBitCount(present)) {
        // Step over the gaps below the wanted lane.
        for (uint other = 0; other <= highest; other++)
            id += uint(other <= id && !subgroupBallotBitExtract(present, other));
    }
    return subgroupShuffle(word, id);
}

#endif
#endif

// The word of the lane that is gap lower, where gap is uniform. The lowest lanes get some lane's
// word, so that an operator never sees garbage. Then that of the lane whose number differs in the bits
// of gap, and that of the last lane.
#ifdef VKP_RELATIVE_SHUFFLES
#define VKP_SHUFFLE_UP(word, gap) mix(word, subgroupShuffleUp(word, gap), vkp_lane() >= (gap))
#define VKP_SHUFFLE_XOR(word, gap) subgroupShuffleXor(word, gap)
#define VKP_LAST_LANE(word) subgroupBroadcast(word, VKP_SUBGROUP_SIZE - 1)
#else
#define VKP_SHUFFLE_UP(word, gap) vkp_shuffle(word, max(vkp_lane(), gap) - (gap))
#define VKP_SHUFFLE_XOR(word, gap) vkp_shuffle(word, vkp_lane() ^ (gap))
#define VKP_LAST_LANE(word) vkp_shuffle(word, vkp_lane_count() - 1)
#endif

#endif
