// What stages use to share work within and between workgroups.

// Unlike gl_LocalInvocationIndex, this is sure to follow the order of subgroups and lanes.
uint vkp_thread() { return vkp_subgroup() * VKP_SUBGROUP_SIZE + vkp_lane(); }

uint vkp_divide_up(const uint a, const uint b) { return (a + b - 1) / b; }

// How many of count elements lie in the tile that starts at first.
uint vkp_tile_length(const Position count, const Position first, const uint tile) {
    return uint(min(count - min(count, first), Position(tile)));
}

// Tells the compiler that all threads have this word, which spares it the masks of divergent code.
#if defined(VKP_SHARED_MEMORY_PATH) || defined(VKP_ONE_SUBGROUP)
uint vkp_uniform(const uint word) { return word; }
#else
uint vkp_uniform(const uint word) { return subgroupBroadcastFirst(word); }
#endif

// barrier() for buffers too.
void vkp_buffer_barrier() {
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
                   gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
}

// Returns thread 0's word to all threads.
#if VKP_MAX_SUBGROUPS == 1
uint vkp_broadcast(uint word) { return vkp_shuffle(word, 0); }
#else
uint vkp_broadcast(uint word) {
    if (vkp_thread() == 0)
        vkp_subgroup_totals[0] = word;
    barrier();
    word = vkp_subgroup_totals[0];
    barrier();
    return word;
}
#endif

// Returns true in the last of the expected workgroups to arrive at a counter. That workgroup sees
// what the others sent, and has reset the counter. Nobody waits.
//
// A sender outside subgroup 0 must call memoryBarrierBuffer first, because AMD's compilers have
// released only the stores of the wave that does the atomic.
bool vkp_arrive_last(const uint counter, const uint expected) {
    vkp_buffer_barrier();
    bool last = false;
    if (vkp_thread() == 0) {
        last = atomicAdd(VKP_AT(uint, vkp_counter(counter)), 1u, gl_ScopeDevice,
                         gl_StorageSemanticsBuffer, gl_SemanticsRelease) == expected - 1;
        if (last) {
            memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
            vkp_send(vkp_counter(counter), 0u);
        }
    }
    last = vkp_broadcast(uint(last)) != 0;
    if (last)
        vkp_buffer_barrier();
    return last;
}

// vkp_workgroup_add(word), vkp_subgroup_inclusive_add(word) and the rest of vkprim/workgroup.glsl.
#define VKP_NAME add
#define VKP_TYPE uint
#define VKP_WORDS 1
#define VKP_IDENTITY 0u
#define VKP_COMBINE(a, b) a + b
#define VKP_PLAIN_OPERATOR
#include "vkprim/workgroup.glsl"
