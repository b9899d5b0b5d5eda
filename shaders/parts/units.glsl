// Moves records as untyped units, which keeps every bit. A unit has $wide_unit bytes where the
// alignment allows that, else 4, else $narrow_unit.
#input $record_size
#input $wide_unit
#input $narrow_unit
#input k_unit  the one that this stage's views allow
#define K_RECORD_SIZE $record_size
#define K_WIDE_UNIT $wide_unit
#if $wide_unit == $narrow_unit
#define K_UNIT $wide_unit
#else
#define K_UNIT k_unit
#endif

uvec4 k_load_unit(const Address at, const uint unit) {
#if $narrow_unit == 1
    if (unit == 1)
        return uvec4(VKP_AT(uint8_t, at), 0, 0, 0);
#endif
#if $narrow_unit == 2 || $wide_unit == 2
    if (unit == 2)
        return uvec4(VKP_AT(uint16_t, at), 0, 0, 0);
#endif
#if $wide_unit == 8
    if (unit == 8)
        return vkp_load_2_words(at);
#elif $wide_unit == 16
    if (unit == 16)
        return vkp_load_4_words(at);
#endif
    return vkp_load_1_words(at);
}

void k_store_unit(const Address at, const uint unit, const uvec4 bits) {
#if $narrow_unit == 1
    if (unit == 1)
        VKP_AT(uint8_t, at) = uint8_t(bits.x);
#endif
#if $narrow_unit == 2 || $wide_unit == 2
    if (unit == 2)
        VKP_AT(uint16_t, at) = uint16_t(bits.x);
#endif
#if $wide_unit == 8
    if (unit == 8)
        vkp_store_2_words(at, bits);
#elif $wide_unit == 16
    if (unit == 16)
        vkp_store_4_words(at, bits);
#endif
    if (unit == 4)
        vkp_store_1_words(at, bits);
}

void k_copy_record(const Address to, const Address from) {
    for (uint byte = 0; byte < $record_size; byte += K_UNIT)
        k_store_unit(vkp_advance(to, byte), K_UNIT, k_load_unit(vkp_advance(from, byte), K_UNIT));
}
