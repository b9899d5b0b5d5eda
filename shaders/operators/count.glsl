// A 64-bit sum, for a stage that counts its values instead of combining them.
#define K_STATE uint64_t

K_STATE k_identity() { return 0ul; }
K_STATE k_combine(K_STATE a, K_STATE b) { return a + b; }
