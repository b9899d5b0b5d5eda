// The CUB, Thrust or CUDA call for each grouped operation.
#ifndef BENCH_PEERS_CUB_GROUPED_CUH
#define BENCH_PEERS_CUB_GROUPED_CUH

#include "call.cuh"

cudaError_t call_grouped(const Call &call, batching style);

// Such a call cannot be captured in a graph.
inline bool waits_on_host(const task &what, batching style) {
    return (what.op == OP_SORT_SEGMENTS || what.op == OP_TOP_K) && style != BATCH_WITH_RADIX_SORT &&
           what.segments > max_segments_sorted_without_waiting;
}

#endif
