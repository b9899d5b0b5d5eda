// A sum of unsigned words that stays at the largest word instead of wrapping.
#include "operators/plain.glsl"

K_STATE k_identity() { return 0u; }
K_STATE k_combine(const K_STATE a, const K_STATE b) { return a + min(b, ~a); }
#define K_IS_PLAIN
