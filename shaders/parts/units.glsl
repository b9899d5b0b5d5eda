// Moves records of K_RECORD_SIZE bytes as untyped units, which keeps every bit. A unit is
// K_WIDE_UNIT bytes where alignment allows, else 4, else K_NARROW_UNIT; k_unit says which.
#if K_WIDE_UNIT == K_NARROW_UNIT
#define K_UNIT K_WIDE_UNIT
#else
#define K_UNIT k_unit
#endif

#define k_words_in(unit) (K_WIDE_UNIT > 4 && unit == K_WIDE_UNIT ? K_WIDE_UNIT / 4 : 1)

uvec4 k_load_unit(uint64_t address, uint unit) {
#if K_NARROW_UNIT == 1
    if (unit == 1)
        return uvec4(VKP_AT(uint8_t, address), 0, 0, 0);
#endif
#if K_NARROW_UNIT == 2 || K_WIDE_UNIT == 2
    if (unit == 2)
        return uvec4(VKP_AT(uint16_t, address), 0, 0, 0);
#endif
    return vkp_load_chunk(address, k_words_in(unit));
}

void k_store_unit(uint64_t address, uint unit, uvec4 bits) {
#if K_NARROW_UNIT == 1
    if (unit == 1)
        VKP_AT(uint8_t, address) = uint8_t(bits.x);
#endif
#if K_NARROW_UNIT == 2 || K_WIDE_UNIT == 2
    if (unit == 2)
        VKP_AT(uint16_t, address) = uint16_t(bits.x);
#endif
    if (unit >= 4)
        vkp_store_chunk(address, k_words_in(unit), bits);
}

void k_copy_record(uint64_t to, uint64_t from) {
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += K_UNIT)
        k_store_unit(to + byte, K_UNIT, k_load_unit(from + byte, K_UNIT));
}
