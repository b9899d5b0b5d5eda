// Reads the arguments that lower/arguments.c writes into a stage's record.

VKP_POINTER(vkp_at_view_argument, vkpi_view_argument, 8)
VKP_POINTER(vkp_at_count_argument, vkpi_count_argument, 8)

uint vkp_read_word(const Address at) { return VKP_AT(uint, at); }
Address vkp_read_address(const Address at) { return VKP_AT(Address, at); }
Position vkp_read_position(const Address at) { return vkp_position_of(VKP_AT(VKPI_LONG, at)); }

vkp_view vkp_read_view(const Address at) {
    return vkp_view(VKP_AT(view_argument, at).address, vkp_position_of(VKP_AT(view_argument, at).count), VKP_AT(view_argument, at).stride);
}

// The host's count, lowered to the device's if there is one.
Position vkp_read_count(const Address at) {
    Position most = vkp_position_of(VKP_AT(count_argument, at).most);
    Address source = VKP_AT(count_argument, at).source;
    uint flags = vkp_low_bits(source) % 4;
    Address first_word = vkp_choose(vkp_is_null(source), at, vkp_retreat(source, flags));
    bool wide = (flags & VKPI_COUNT_IS_WIDE) != 0;
    uint low = VKP_AT(uint, first_word);
    uint top = VKP_AT(uint, vkp_advance(first_word, wide ? 4 : 0));
    bool negative = (flags & VKPI_COUNT_IS_SIGNED) != 0 && int(top) < 0;
    Position count = negative ? Position(0) : min(most, vkp_position_of(vkp_long_of(uvec2(low, wide ? top : 0u))));
    return vkp_is_null(source) ? most : count;
}

// Where a value is: in device memory, or in the record itself.
Address vkp_read_value_address(const Address at) {
    Address source = VKP_AT(Address, at);
    Address after = vkp_advance(at, VKPI_CONSTANT_OFFSET);
    return vkp_choose(vkp_is_null(source), after, vkp_advance(source, VKP_AT(uint, after) * vkp_group));
}
