// One of GLSL's own operators.
#input $symbol    +, *, &, | or ^
#input $identity  as an int
#include "operators/plain.glsl"

K_STATE k_identity() { return K_STATE($identity); }
K_STATE k_combine(const K_STATE a, const K_STATE b) { return a $symbol b; }
#define K_IS_PLAIN
