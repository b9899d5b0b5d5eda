// The order of sort, top-k and search, as unsigned integers. -0 equals +0, and every NaN is the largest key.
#input $ranked      the keys' type
#input k_inversion  all ones for a descending order
#include "parts/rank.glsl"
#define K_KEY ${ranked.bits}

K_RANK k_order(const K_RANK key) { return k_sorting_rank(key) ^ mix(K_RANK(0), k_top_rank, k_inversion != 0); }
K_RANK k_order_at(const Address at) { return k_order(K_RANK(VKP_AT(K_KEY, at))); }

// A key that has this place in the order.
K_KEY k_key_of(const K_RANK order) { return K_KEY(k_unrank(order ^ mix(K_RANK(0), k_top_rank, k_inversion != 0))); }
