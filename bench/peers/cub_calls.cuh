// The CUB or Thrust call for each task.
#ifndef BENCH_PEERS_CUB_CALLS_CUH
#define BENCH_PEERS_CUB_CALLS_CUH

#include "call.cuh"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>

struct CountBits {
    __device__ uint64_t operator()(uint32_t x) const {
        return __popc(x);
    }
    __device__ uint64_t operator()(uint64_t x) const {
        return __popcll(x);
    }
    __device__ uint64_t operator()(uint8_t x) const {
        return __popc(x);
    }
};

struct Commutative {
    __host__ __device__ uint32_t operator()(uint32_t a, uint32_t b) const {
        return a + b + 2 * a * b;
    }
};

struct IsOdd {
    __host__ __device__ bool operator()(uint32_t x) const {
        return (x & 1) != 0;
    }
};

struct EveryNth {
    const uint32_t *words;
    int step;
    __host__ __device__ uint32_t operator()(int i) const {
        return words[static_cast<int64_t>(i) * step];
    }
};

// As aligned as its size allows, so that Thrust gets the widest loads.
template <int Size> struct alignas(Size % 16 == 0 ? 16 : Size % 8 == 0 ? 8 : 4) Record {
    uint32_t words[Size / 4];
};

// The call for a task that is neither grouped nor a pipeline.
struct SingleCall : Call {
    template <class Accumulator, class Input> cudaError_t sum_of(Input first) const {
        return cub::DeviceReduce::Sum(temporary, temporary_size, first, out<Accumulator>(), count(),
                                      stream);
    }

    template <class T> cudaError_t sum_as_floats() const {
        return cub::DeviceReduce::Reduce(temporary, temporary_size, in<T>(), out<float>(), count(),
                                         cuda::std::plus<float>{}, 0.0F, stream);
    }

    cudaError_t sum() const {
        switch (what.input.type) {
        case VKP_U8:
            return sum_of<uint32_t>(in<uint8_t>());
        case VKP_U16:
            return sum_of<uint32_t>(in<uint16_t>());
        case VKP_U32:
            if (what.input.stride != sizeof(uint32_t))
                return sum_of<uint32_t>(
                    tabulate(EveryNth{in<uint32_t>(), static_cast<int>(what.input.stride / 4)}));
            return what.output.type == VKP_U64 ? sum_of<uint64_t>(in<uint32_t>())
                                               : sum_of<uint32_t>(in<uint32_t>());
        case VKP_U64:
            return sum_of<uint64_t>(in<uint64_t>());
        case VKP_F16:
            return sum_as_floats<__half>();
        case VKP_BF16:
            return sum_as_floats<__nv_bfloat16>();
        case VKP_F32:
            return sum_of<float>(in<float>());
        case VKP_F64:
            return sum_of<double>(in<double>());
        default:
            return cudaErrorNotSupported;
        }
    }

    template <class T> cudaError_t bit_total() const {
        return cub::DeviceReduce::TransformReduce(temporary, temporary_size, in<T>(),
                                                  out<uint64_t>(), count(), cuda::std::plus<>{},
                                                  CountBits{}, uint64_t{0}, stream);
    }

    template <class Offsets> cudaError_t segment_sums(Offsets offsets) const {
        return cub::DeviceSegmentedReduce::Sum(
            temporary, temporary_size, in<uint32_t>(), out<uint32_t>(),
            static_cast<int64_t>(what.output.count), offsets, offsets + 1, stream);
    }

    template <class T> cudaError_t scan() const {
        return cub::DeviceScan::InclusiveSum(temporary, temporary_size, in<T>(), out<T>(), count(),
                                             stream);
    }

    template <class T, class... Larger> cudaError_t gather() const {
        if (what.input.stride == sizeof(T)) {
            if (temporary)
                thrust::gather(thrust::cuda::par_nosync.on(stream), indices, indices + count(),
                               in<T>(), out<T>());
            return cudaSuccess;
        }
        if constexpr (sizeof...(Larger) > 0)
            return gather<Larger...>();
        else
            return cudaErrorNotSupported;
    }

    cudaError_t operator()() const {
        switch (what.op) {
        case OP_SUM:
            return sum();
        case OP_MIN:
            return cub::DeviceReduce::Min(temporary, temporary_size, in<uint32_t>(),
                                          out<uint32_t>(), count(), stream);
        case OP_ARGMIN:
            return cub::DeviceReduce::ArgMin(temporary, temporary_size, in<float>(), out<float>(),
                                             second_out<int64_t>(), int64_t{count()}, stream);
        case OP_COMMUTATIVE:
            return cub::DeviceReduce::Reduce(temporary, temporary_size, in<uint32_t>(),
                                             out<uint32_t>(), count(), Commutative{}, 0U, stream);
        case OP_BIT_TOTAL:
            return what.input.type == VKP_U8    ? bit_total<uint8_t>()
                   : what.input.type == VKP_U64 ? bit_total<uint64_t>()
                                                : bit_total<uint32_t>();
        case OP_SUMS_BY_WIDTH:
            return segment_sums(multiples(static_cast<int>(what.width)));
        case OP_SUMS_BY_OFFSETS:
            return segment_sums(reinterpret_cast<int *>(indices));
        case OP_GATHER:
            return gather<uint32_t, uint64_t, Record<12>, Record<16>, Record<32>, Record<64>,
                          Record<128>, Record<256>>();
        case OP_SCAN:
            return what.input.type == VKP_F32   ? scan<float>()
                   : what.input.type == VKP_U64 ? scan<uint64_t>()
                                                : scan<uint32_t>();
        case OP_SELECT:
            return cub::DeviceSelect::If(temporary, temporary_size, in<uint32_t>(), out<uint32_t>(),
                                         second_out<int64_t>(), int64_t{count()}, IsOdd{}, stream);
        case OP_SORT_KEYS:
            return cub::DeviceRadixSort::SortKeys(temporary, temporary_size, in<const uint32_t>(),
                                                  out<uint32_t>(), count(), 0, 32, stream);
        case OP_SORT_PAIRS:
            return cub::DeviceRadixSort::SortPairs(temporary, temporary_size, in<const uint32_t>(),
                                                   out<uint32_t>(), indices, second_out<uint32_t>(),
                                                   count(), 0, 32, stream);
        case OP_HISTOGRAM:
            return cub::DeviceHistogram::HistogramEven(temporary, temporary_size, in<int>(),
                                                       out<uint32_t>(), HISTOGRAM_BINS + 1, 0,
                                                       HISTOGRAM_BINS, count(), stream);
        default:
            return cudaErrorNotSupported;
        }
    }
};

#endif
