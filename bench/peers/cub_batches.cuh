// One CUB call for many tasks of one kind, each of which is a segment.
#ifndef BENCH_PEERS_CUB_BATCHES_CUH
#define BENCH_PEERS_CUB_BATCHES_CUH

#include "cub_calls.cuh"

#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <thrust/iterator/tabulate_output_iterator.h>

// The same place in the outputs of each member of a batch.
template <class T> struct Place {
    unsigned char *first;
    int64_t step; // bytes
    __host__ __device__ T *of(int64_t member) const {
        return reinterpret_cast<T *>(first + member * step);
    }
    __host__ __device__ void operator()(int64_t member, T value) const {
        *of(member) = value;
    }
};

struct ValueAndPosition {
    Place<float> value;
    Place<uint64_t> position;
    __host__ __device__ void operator()(int64_t member, cub::KeyValuePair<int, float> found) const {
        value(member, found.value);
        position(member, found.key);
    }
};

// CUB and Thrust have no gather from many tables. A row of the grid serves each of them.
__global__ void gather_from_each(const uint32_t *tables, int table_step, const uint32_t *indices,
                                 int count, Place<uint32_t> outputs) {
    const int i = element_index();
    if (i < count)
        outputs.of(blockIdx.y)[i] = tables[blockIdx.y * table_step + indices[i]];
}

// The tasks have 4-byte inputs of one length, a power of two, and lie at even distances. Those of
// scans and sorts lie side by side.
struct BatchCall : Call {
    const task &second; // Call has the first
    int members;
    batching style;

    int input_step() const {
        return static_cast<int>((second.input.offset - what.input.offset) / sizeof(uint32_t));
    }
    auto begins() const {
        return multiples(input_step());
    }
    auto ends() const {
        return multiples(input_step(), count());
    }
    template <class T> Place<T> place(const span &first) const {
        return {outputs + first.offset,
                static_cast<int64_t>(second.output.offset - what.output.offset)};
    }
    template <class T> auto results() const {
        return thrust::make_tabulate_output_iterator(place<T>(what.output));
    }

    template <class T, class Input> cudaError_t sums_of(Input first) const {
        return cub::DeviceSegmentedReduce::Sum(temporary, temporary_size, first, results<T>(),
                                               members, begins(), ends(), stream);
    }

    cudaError_t sorts() const {
        if (style == BATCH_WITH_RADIX_SORT)
            return cub::DeviceSegmentedRadixSort::SortKeys(
                temporary, temporary_size, in<const uint32_t>(), out<uint32_t>(), members * count(),
                members, begins(), ends(), 0, 32, stream);
        return cub::DeviceSegmentedSort::SortKeys(temporary, temporary_size, in<const uint32_t>(),
                                                  out<uint32_t>(), members * count(), members,
                                                  begins(), ends(), stream);
    }

    cudaError_t operator()() const {
        switch (what.op) {
        case OP_SUM:
            return what.input.type == VKP_F32 ? sums_of<float>(in<float>())
                                              : sums_of<uint32_t>(in<uint32_t>());
        case OP_ACCUMULATE: // only an integer sum is the same in every order
            return what.input.type == VKP_U32 ? sums_of<uint32_t>(in<uint32_t>())
                                              : cudaErrorNotSupported;
        case OP_BIT_TOTAL:
            return sums_of<uint64_t>(thrust::make_transform_iterator(in<uint32_t>(), CountBits{}));
        case OP_MIN:
            return cub::DeviceSegmentedReduce::Min(temporary, temporary_size, in<uint32_t>(),
                                                   results<uint32_t>(), members, begins(), ends(),
                                                   stream);
        case OP_MAX:
            return cub::DeviceSegmentedReduce::Max(temporary, temporary_size, in<float>(),
                                                   results<float>(), members, begins(), ends(),
                                                   stream);
        case OP_ARGMIN:
            return cub::DeviceSegmentedReduce::ArgMin(
                temporary, temporary_size, in<float>(),
                thrust::make_tabulate_output_iterator(ValueAndPosition{
                    place<float>(what.output), place<uint64_t>(what.second_output)}),
                members, begins(), ends(), stream);
        case OP_GATHER:
            return launch(gather_from_each, members, in<uint32_t>(), input_step(), indices, count(),
                          place<uint32_t>(what.output));
        case OP_SCAN: // the keys are computed, so they cost no reads
            return cub::DeviceScan::InclusiveSumByKey(
                temporary, temporary_size, tabulate(ShiftRight{__builtin_ctz(count())}),
                in<uint32_t>(), out<uint32_t>(), members * count(), cuda::std::equal_to<>{},
                stream);
        case OP_SORT_KEYS:
            return sorts();
        default:
            return cudaErrorNotSupported;
        }
    }
};

#endif
