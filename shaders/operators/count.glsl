// A sum of counts, for a stage that counts its values and does not combine them.
#define K_STATE Position

K_STATE k_identity() { return K_STATE(0); }
K_STATE k_combine(const K_STATE a, const K_STATE b) { return a + b; }
#define K_IS_PLAIN
