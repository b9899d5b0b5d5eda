// Reads the arguments that ops/arguments.c writes into a stage's record.

vkp_view vkp_read_view(uint64_t at) {
    uvec2 stride_and_space = unpackUint2x32(VKP_AT(uint64_t, at + 16));
    uint64_t origin = stride_and_space.y != 0 ? vkp_scratch : 0ul;
    return vkp_view(origin + VKP_AT(uint64_t, at), VKP_AT(uint64_t, at + 8), stride_and_space.x);
}

// The host's count, lowered to the device's if there is one. The top bits give that one's type.
uint64_t vkp_read_count(uint64_t at) {
    uint64_t count_and_type = VKP_AT(uint64_t, at);
    uint64_t source = VKP_AT(uint64_t, at + 8);
    uint64_t most = count_and_type & (VKP_COUNT_IS_SIGNED - 1ul);
    bool wide = (count_and_type & VKP_COUNT_IS_WIDE) != 0;
    uint64_t address = source != 0 ? source : at;
    uint low = VKP_AT(uint, address);
    uint top = VKP_AT(uint, address + (wide ? 4 : 0));
    bool negative = (count_and_type & VKP_COUNT_IS_SIGNED) != 0 && int(top) < 0;
    uint64_t count = negative ? 0ul : min(most, packUint2x32(uvec2(low, wide ? top : 0u)));
    return source != 0 ? count : most;
}

// Where a value is: in device memory, or in the record just after that address.
uint64_t vkp_read_value_address(uint64_t at) {
    uint64_t source = VKP_AT(uint64_t, at);
    return source != 0 ? source : at + 8;
}
