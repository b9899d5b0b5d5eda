// Repeats a statement with the constant i from 0 to count - 1. count expands to a plain number up
// to 64; glsl/program.c defines the macros from 2 on. In a large shader NVIDIA's driver ignores
// some [[unroll]], and then shuffles wait for each other and arrays leave their registers.
#define VKP_UNROLL(count, i, statement) { VKP_JOIN(VKP_UNROLL_, count)(0u, i, statement) }
#define VKP_UNROLL_1(n, i, statement) { const uint i = n; statement; }
