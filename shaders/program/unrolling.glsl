// Repeats a statement with the constant i from 0 to count - 1; count is one of those below.
// Drivers ignore [[unroll]] for long bodies and those with barriers or subgroup operations, and an
// array that such a loop indexes then leaves its registers for memory.
#define VKP_UNROLL(count, i, statement) VKP_JOIN(VKP_UNROLL_, count)(0u, i, statement)
#define VKP_UNROLL_1(n, i, statement) { const uint i = n; statement; }
#define VKP_UNROLL_2(n, i, s) VKP_UNROLL_1(n, i, s) VKP_UNROLL_1(n + 1, i, s)
#define VKP_UNROLL_4(n, i, s) VKP_UNROLL_2(n, i, s) VKP_UNROLL_2(n + 2, i, s)
#define VKP_UNROLL_8(n, i, s) VKP_UNROLL_4(n, i, s) VKP_UNROLL_4(n + 4, i, s)
#define VKP_UNROLL_16(n, i, s) VKP_UNROLL_8(n, i, s) VKP_UNROLL_8(n + 8, i, s)
#define VKP_UNROLL_32(n, i, s) VKP_UNROLL_16(n, i, s) VKP_UNROLL_16(n + 16, i, s)
#define VKP_UNROLL_64(n, i, s) VKP_UNROLL_32(n, i, s) VKP_UNROLL_32(n + 32, i, s)
#define VKP_UNROLL_3(n, i, s) VKP_UNROLL_2(n, i, s) VKP_UNROLL_1(n + 2, i, s)
