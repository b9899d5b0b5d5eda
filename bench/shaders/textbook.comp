// The u32 sum of most tutorials: an element a thread, and a tree in shared memory.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 256) in;

layout(buffer_reference, buffer_reference_align = 4) buffer Words {
    uint words[];
};

layout(push_constant) uniform Arguments {
    Words elements;
    Words total;
    uint count;
};

shared uint partial[gl_WorkGroupSize.x];

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x +
             gl_GlobalInvocationID.x;
    partial[lane] = 0;
    if (i < count)
        partial[lane] = elements.words[i];
    barrier();
    for (uint distance = gl_WorkGroupSize.x / 2; distance > 0; distance /= 2) {
        if (lane < distance)
            partial[lane] += partial[lane + distance];
        barrier();
    }
    if (lane == 0)
        atomicAdd(total.words[0], partial[0]);
}
