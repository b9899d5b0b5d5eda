// Where a gather reads byte `byte` of the record that position's index names. A bad index leads
// to the fill value instead, which repeats every k_fill_size bytes.
uint64_t k_source(uint64_t index, uint byte, uint64_t position) {
    uint64_t address = vkp_address(k_input, index) + byte;
    if (index >= k_input.count) {
        address = k_fill + byte % k_fill_size;
        if (k_reports != 0)
            vkp_note_bad_index(position);
    }
    return address;
}

uint64_t k_index_at(uint64_t first, uint offset) {
    return uint64_t(VKP_AT(K_INDEX, vkp_address(k_indices, first, offset)));
}
