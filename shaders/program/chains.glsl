// Runs a stage and then the ones that its record names, which depend on it. Nobody waits: stages of
// one group follow each other in one workgroup, and larger ones hand over to the last that finishes.

VKP_POINTER(vkp_at_join, vkpi_join, 16)
VKP_POINTER(vkp_at_relay, vkpi_relay, 16)

// Returns true in the last workgroup to bring its stage's result. Plain stores need not reach other
// workgroups, so the results also pass through relays, and the last one stores them anew.
bool vkp_join(const Address join) {
    uint stages = VKP_AT(join, join).stages;
    uint relays = VKP_AT(join, join).relays;
    if (stages == 1)
        return true;
    vkp_buffer_barrier();
    for (uint r = vkp_thread(); r < relays; r += VKP_WORKGROUP_SIZE) {
        Address relay = vkp_skip(join, r + 1, VKPI_RELAY_SIZE);
        if (VKP_AT(relay, relay).sender == vkp_member)
            vkp_send(vkp_advance(relay, VKPI_RELAY_WORD_OFFSET), VKP_AT(uint, VKP_AT(relay, relay).result));
    }
    memoryBarrierBuffer();
    vkp_counters = join;
    bool last = vkp_arrive_last(0, stages);
    for (uint r = vkp_thread(); last && r < relays; r += VKP_WORKGROUP_SIZE) {
        Address relay = vkp_skip(join, r + 1, VKPI_RELAY_SIZE);
        VKP_AT(uint, VKP_AT(relay, relay).result) = vkp_receive(vkp_advance(relay, VKPI_RELAY_WORD_OFFSET));
    }
    return last;
}

void vkp_run_chain(uint record) {
    for (;;) {
        uint next = vkp_uniform(VKP_AT(record_header, vkp_record(record)).next);
        uint join = vkp_uniform(VKP_AT(record_header, vkp_record(record)).join);
        uint word = vkp_prefetch_records(next != 0 ? next : record, 1);
        vkp_has_result = false;
        vkp_leaves_partials = join == VKPI_LEAVES_PARTIALS;
        vkp_run_stage(vkp_record(record));
        vkp_keep(word);
        if (next == 0)
            break;
#ifndef VKP_ISOLATES
        if (join != 0) {
            if (vkp_uniform(uint(vkp_has_result)) == 0 || vkp_uniform(uint(vkp_join(vkp_record(join)))) == 0)
                break;
            vkp_group = 0;
        }
#endif
        vkp_buffer_barrier();
        record = next;
    }
}
