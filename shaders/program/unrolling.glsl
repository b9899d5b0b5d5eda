// Repeats a statement with the constant i from 0 to count - 1; count expands to a plain number, for
// which glsl/program.c has defined a macro. NVIDIA's driver heeds [[unroll]] for only so many loops
// of a shader. In the rest, shuffles wait for each other and arrays leave their registers.
#define VKP_UNROLL(count, i, statement) { VKP_JOIN(VKP_UNROLL_, count)(0u, i, statement) }
#define VKP_UNROLL_1(n, i, statement) { const uint i = n; statement; }
