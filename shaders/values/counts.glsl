// An element's value is a count to expand by, as a word. A negative one is reported, and taken as 0.
#input $loaded  the input's type

K_VALUE k_value_of(const k_element e, const Position i) {
    ${loaded.promoted} count = ${loaded.promoted}(e.k_input);
#if ${loaded.is_signed}
    if (count < 0)
        vkp_report(vkp_member, VKPI_FAULT_NEGATIVE_COUNT, i);
    count = max(count, ${loaded.promoted}(0));
#endif
#if ${loaded.size} == 8
    count = min(count, $loaded(~0u));
#endif
    return uint(count);
}
