// Orders scalars of K_RANK_BITS bits as unsigned integers of type K_RANK. GLSL's own comparisons
// are undefined for NaN and may flush subnormals. K_FRACTION_BITS is 0 for integers.

const K_RANK k_sign = K_RANK(1) << (K_RANK_BITS - 1);
const K_RANK k_top_rank = k_sign | (k_sign - 1);

// Selections here are written with mix, which unlike ?: never becomes a branch.
#if K_FRACTION_BITS != 0

const K_RANK k_infinity = (k_sign - 1) >> K_FRACTION_BITS << K_FRACTION_BITS;
const K_RANK k_least = k_infinity | k_sign;
const K_RANK k_greatest = k_infinity;
const K_RANK k_quiet_nan = k_infinity | k_infinity >> 1;

bool k_is_nan(K_RANK bits) { return (bits & ~k_sign) > k_infinity; }

// -0 ranks just below +0.
K_RANK k_rank(K_RANK bits) { return bits ^ mix(k_sign, k_top_rank, (bits & k_sign) != 0); }
K_RANK k_rank_with_equal_zeros(K_RANK bits) { return mix(k_rank(bits), k_sign, bits == k_sign); }

K_RANK k_unrank(K_RANK rank) {
    K_RANK bits = rank ^ mix(k_top_rank, k_sign, (rank & k_sign) != 0);
    return mix(bits, k_quiet_nan, k_is_nan(bits));
}

#else

const K_RANK k_least = k_sign * K_SIGNED;
const K_RANK k_greatest = k_top_rank ^ k_least;

bool k_is_nan(K_RANK bits) { return false; }
K_RANK k_rank(K_RANK bits) { return bits ^ k_least; }
K_RANK k_rank_with_equal_zeros(K_RANK bits) { return k_rank(bits); }
K_RANK k_unrank(K_RANK rank) { return k_rank(rank); }

#endif

#if K_RANK_BITS == 64
#define K_GET_BITS(value, c) packUint2x32(uvec2(vkp_word(value, 2 * c), vkp_word(value, 2 * c + 1)))
#define K_SET_BITS(value, c, bits) \
    (vkp_set_word(value, 2 * c, uint(bits)), vkp_set_word(value, 2 * c + 1, uint(bits >> 32)))
#else
#define K_GET_BITS(value, c) vkp_word(value, c)
#define K_SET_BITS(value, c, bits) vkp_set_word(value, c, bits)
#endif
