// Integer division. Vulkan leaves % undefined for negative numbers, and here it is as in C.
//
// GPUs lack a 64-bit division. NVIDIA's driver calls a function for it, and then takes the results
// of different calls for the same. In software it is made of floats and multiplications.
#input $operand
#input $is_remainder
#input $in_software

#if $in_software
// Each step takes a slight underestimate of what is left, which is good for 19 bits.
uint64_t k_unsigned_quotient(const uint64_t a, const uint64_t b) {
    float inverse = (1.0 - 1.0 / 1048576.0) / float(b);
    uint64_t quotient = 0;
    uint64_t rest = a;
    [[unroll]] for (uint step = 0; step < 4; step++) {
        uint64_t part = uint64_t(float(rest) * inverse);
        quotient += part;
        rest -= part * b;
    }
    return quotient + uint64_t(rest >= b);
}
#endif

$operand K_ROUTINE(const $operand a, const $operand b) {
#if !$in_software
    $operand quotient = a / b;
#elif ${operand.is_signed}
    int64_t magnitude = int64_t(k_unsigned_quotient(uint64_t(abs(a)), uint64_t(abs(b))));
    int64_t quotient = mix(magnitude, -magnitude, (a ^ b) < 0);
#else
    uint64_t quotient = k_unsigned_quotient(a, b);
#endif
#if $is_remainder
    return a - quotient * b;
#else
    return quotient;
#endif
}
