// What all stages use to share work within and between workgroups.

#if VKP_SHARED_WORDS > 0
shared uint vkp_shared[VKP_SHARED_WORDS];
#endif

// Unlike gl_LocalInvocationIndex, this is sure to follow the order of subgroups and lanes.
uint vkp_thread() { return vkp_subgroup() * VKP_SUBGROUP_SIZE + vkp_lane(); }

uint vkp_divide_up(uint a, uint b) { return (a + b - 1) / b; }

// How many of count elements lie in the tile that starts at first.
uint vkp_tile_length(uint64_t count, uint64_t first, uint tile) {
    return uint(min(count - min(count, first), uint64_t(tile)));
}

// barrier() for buffers too.
void vkp_buffer_barrier() {
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
                   gl_StorageSemanticsBuffer | gl_StorageSemanticsShared,
                   gl_SemanticsAcquireRelease);
}

// Thread 0's word, for all.
uint vkp_broadcast(uint word) {
    if (VKP_MAX_SUBGROUPS == 1)
        return vkp_shuffle(word, 0);
    if (vkp_thread() == 0)
        vkp_subgroup_totals[0] = word;
    barrier();
    word = vkp_subgroup_totals[0];
    barrier();
    return word;
}

// True for the last of the expected workgroups to arrive at a counter, which then sees what the
// others sent, and has reset the counter. Nobody waits. A sender outside subgroup 0
// calls memoryBarrierBuffer first: AMD's compilers have released only the calling wave's stores.
bool vkp_arrive_last(uint counter, uint expected) {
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
