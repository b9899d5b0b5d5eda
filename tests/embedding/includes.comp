#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_GOOGLE_include_directive : require

// A user's own shader on the public includes. includes.c checks what each invocation writes.
layout(local_size_x_id = 0) in;

#include "vkprim/arithmetic.glsl"

// The map x -> scale * x + shift. Composing maps is associative but does not commute.
struct Map {
    uint scale, shift;
};

uint vkp_word(Map map, uint i) { return i == 0 ? map.scale : map.shift; }

void vkp_set_word(inout Map map, uint i, uint word) {
    map = i == 0 ? Map(word, map.shift) : Map(map.scale, word);
}

#define VKP_NAME compose
#define VKP_TYPE Map
#define VKP_WORDS 2
#define VKP_IDENTITY Map(1, 0)
#define VKP_COMBINE(a, b) Map(b.scale * a.scale, b.scale * a.shift + b.shift)
#include "vkprim/workgroup.glsl"

struct Invocation {
    Map map;
    uint subgroup, lane;
    Map subgroup_all, subgroup_inclusive, subgroup_exclusive, subgroup_total, cluster;
    Map workgroup_all, workgroup_inclusive, workgroup_exclusive, workgroup_total;
    Map chosen_all, chosen_inclusive;
    uint sum_before, sum;
    int lowest;
    float highest, float_sum;
};

layout(buffer_reference, buffer_reference_align = 4) buffer Invocations { Invocation at[]; };
layout(push_constant) uniform Arguments { Invocations invocations; };

void main() {
    Invocation self = invocations.at[gl_GlobalInvocationID.x];
    Map map = self.map;
    self.subgroup = vkp_subgroup();
    self.lane = vkp_lane();

    self.subgroup_all = vkp_subgroup_compose(map);
    self.subgroup_inclusive = vkp_subgroup_inclusive_compose(map);
    self.subgroup_exclusive = vkp_subgroup_exclusive_compose(map, self.subgroup_total);
    self.cluster = vkp_cluster_compose(map, 4);
    self.workgroup_all = vkp_workgroup_compose(map);
    self.workgroup_inclusive = vkp_workgroup_inclusive_compose(map);
    self.workgroup_exclusive = vkp_workgroup_exclusive_compose(map, self.workgroup_total);

    self.sum_before = vkp_workgroup_exclusive_sum(map.shift, self.sum);
    self.lowest = vkp_workgroup_min(int(map.shift));
    self.highest = vkp_workgroup_max(-float(map.shift >> 24));
    self.float_sum = vkp_workgroup_sum(float(map.shift >> 24));

#ifndef VKP_SHARED_MEMORY_PATH
    // Subgroups with gaps: only some lanes take this branch.
    if (map.shift % 2 == 1) {
        self.chosen_all = vkp_subgroup_compose(map);
        self.chosen_inclusive = vkp_subgroup_inclusive_compose(map);
    }
#endif
    invocations.at[gl_GlobalInvocationID.x] = self;
}
