// Orders scalars by turning their bits into unsigned integers, their ranks. GLSL's own comparisons
// are undefined for NaN and may flush subnormals. Choices are written with mix, which unlike ?:
// never becomes a branch.
#input $ranked  the scalar type
#define K_RANK ${ranked.register}

const K_RANK k_sign = K_RANK(1) << (${ranked.width} - 1);
const K_RANK k_top_rank = k_sign | (k_sign - 1);

#if ${ranked.is_float}

const K_RANK k_infinity = (k_sign - 1) >> ${ranked.fraction_bits} << ${ranked.fraction_bits};
const K_RANK k_least = k_infinity | k_sign;
const K_RANK k_greatest = k_infinity;
const K_RANK k_quiet_nan = k_infinity | k_infinity >> 1;

bool k_is_nan(const K_RANK bits) { return (bits & ~k_sign) > k_infinity; }

// -0 ranks just below +0.
K_RANK k_rank(const K_RANK bits) { return bits ^ mix(k_sign, k_top_rank, (bits & k_sign) != 0); }
K_RANK k_rank_with_equal_zeros(const K_RANK bits) { return mix(k_rank(bits), k_sign, bits == k_sign); }

K_RANK k_unrank(const K_RANK rank) {
    K_RANK bits = rank ^ mix(k_top_rank, k_sign, (rank & k_sign) != 0);
    return mix(bits, k_quiet_nan, k_is_nan(bits));
}

#else

const K_RANK k_least = k_sign * ${ranked.is_signed};
const K_RANK k_greatest = k_top_rank ^ k_least;

bool k_is_nan(const K_RANK bits) { return false; }
K_RANK k_rank(const K_RANK bits) { return bits ^ k_least; }
K_RANK k_rank_with_equal_zeros(const K_RANK bits) { return k_rank(bits); }
K_RANK k_unrank(const K_RANK rank) { return k_rank(rank); }

#endif

K_RANK k_sorting_rank(const K_RANK bits) { return mix(k_rank_with_equal_zeros(bits), k_top_rank, k_is_nan(bits)); }
