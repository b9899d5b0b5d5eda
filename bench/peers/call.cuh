// What every CUDA call gets and uses.
#ifndef BENCH_PEERS_CALL_CUH
#define BENCH_PEERS_CALL_CUH

#include "../contender.h"

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

struct Line {
    int step;
    int first;
    __host__ __device__ int operator()(int i) const {
        return first + i * step;
    }
};

// The function's values at 0, 1, 2 and so on.
template <class Function> auto tabulate(Function function) {
    return thrust::make_transform_iterator(thrust::make_counting_iterator(0), function);
}

inline auto multiples(int step, int first = 0) {
    return tabulate(Line{step, first});
}

// In a kernel that Call::launch started.
__device__ inline int element_index() {
    return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

struct ShiftRight {
    int bits;
    __host__ __device__ int operator()(int i) const {
        return i >> bits;
    }
};

// For more segments than 300 to 500, DeviceSegmentedSort groups them by length and waits for that
// on the host. A graph cannot hold the wait.
constexpr uint32_t max_segments_sorted_without_waiting = 250;

// Keeps what follows aligned, and is never 0.
inline size_t padded_temporary_size(size_t size) {
    constexpr size_t alignment = 256;
    return (size / alignment + 1) * alignment;
}

// As in CUB, a null temporary asks for its size and launches nothing.
struct Call {
    const task &what;
    unsigned char *input;
    uint32_t *indices;
    uint32_t *shaped;
    unsigned char *outputs;
    void *temporary;
    size_t &temporary_size;
    cudaStream_t stream;

    template <class T> T *in() const {
        return reinterpret_cast<T *>(input);
    }
    template <class T> T *out() const {
        return reinterpret_cast<T *>(outputs + what.output.offset);
    }
    template <class T> T *second_out() const {
        return reinterpret_cast<T *>(outputs + what.second_output.offset);
    }
    int count() const {
        return static_cast<int>(what.input.count);
    }

    // Starts a thread for each element in each of the rows.
    template <class Kernel, class... Arguments>
    cudaError_t launch(Kernel kernel, int rows, Arguments... arguments) const {
        constexpr int block_size = 256;
        if (!temporary)
            return cudaSuccess;
        const dim3 grid((count() - 1) / block_size + 1, rows);
        kernel<<<grid, block_size, 0, stream>>>(arguments...);
        return cudaGetLastError();
    }
};

#endif
