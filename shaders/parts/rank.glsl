// Orders scalars of K_RANK_BITS bits as unsigned integers of type K_RANK. GLSL's own comparisons
// are undefined for NaN and may flush subnormals. K_FRACTION_BITS is 0 for integers.

const K_RANK k_sign = K_RANK(1) << (K_RANK_BITS - 1);
const K_RANK k_top_rank = k_sign | (k_sign - 1);
const K_RANK k_infinity = (k_sign - 1) >> K_FRACTION_BITS << K_FRACTION_BITS;

bool k_is_nan(K_RANK bits) { return K_FRACTION_BITS != 0 && (bits & ~k_sign) > k_infinity; }

// -0 ranks just below +0.
K_RANK k_rank(K_RANK bits) {
    if (K_FRACTION_BITS == 0)
        return K_SIGNED != 0 ? bits ^ k_sign : bits;
    return bits ^ ((bits & k_sign) != 0 ? k_top_rank : k_sign);
}

K_RANK k_rank_with_equal_zeros(K_RANK bits) {
    return k_rank(K_FRACTION_BITS != 0 && bits == k_sign ? K_RANK(0) : bits);
}

K_RANK k_unrank(K_RANK rank) {
    return K_FRACTION_BITS != 0 && (rank & k_sign) == 0 ? rank ^ k_top_rank
                                                        : rank ^ (K_SIGNED != 0 ? k_sign : 0);
}

// The bits of the greatest or least value that is not NaN.
K_RANK k_extreme_bits(bool greatest) {
    if (K_FRACTION_BITS != 0)
        return greatest ? k_infinity : k_infinity | k_sign;
    return k_unrank(greatest ? k_top_rank : K_RANK(0));
}

#if K_RANK_BITS == 64
#define K_GET_BITS(value, c) packUint2x32(uvec2(vkp_word(value, 2 * c), vkp_word(value, 2 * c + 1)))
#define K_SET_BITS(value, c, bits) \
    vkp_set_word(value, 2 * c, uint(bits)), vkp_set_word(value, 2 * c + 1, uint(bits >> 32))
#else
#define K_GET_BITS(value, c) vkp_word(value, c)
#define K_SET_BITS(value, c, bits) vkp_set_word(value, c, bits)
#endif
