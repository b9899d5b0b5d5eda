#include "cub_grouped.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>

// The start of each segment, by a width or else by offsets. One type for both halves what is
// compiled.
struct SegmentStart {
    int width;
    const uint32_t *offsets;
    __host__ __device__ int operator()(int segment) const {
        return width ? segment * width : static_cast<int>(offsets[segment]);
    }
};

// A block for each row.
__global__ void take_first(const float *keys, const uint32_t *positions, int width, int k,
                           float *top_keys, uint32_t *top_positions) {
    const int row = static_cast<int>(blockIdx.x);
    for (int i = static_cast<int>(threadIdx.x); i < k; i += static_cast<int>(blockDim.x)) {
        top_keys[row * k + i] = keys[row * width + i];
        top_positions[row * k + i] = positions[row * width + i];
    }
}

__global__ void add_atomically(const float *terms, const uint32_t *indices, float *cells,
                               int count) {
    const int i = element_index();
    if (i < count)
        atomicAdd(&cells[indices[i]], terms[i]);
}

namespace {

struct GroupedCall : Call {
    batching style;

    int width() const {
        return static_cast<int>(what.width);
    }
    int segments() const {
        return static_cast<int>(what.segments);
    }
    auto starts() const {
        return tabulate(SegmentStart{width(), indices});
    }
    int *found() const {
        return reinterpret_cast<int *>(outputs + what.found.offset);
    }

    cudaError_t sort() const {
        if (style == BATCH_WITH_RADIX_SORT)
            return cub::DeviceSegmentedRadixSort::SortKeys(
                temporary, temporary_size, in<const uint32_t>(), out<uint32_t>(), count(),
                segments(), starts(), starts() + 1, 0, 32, stream);
        return cub::DeviceSegmentedSort::SortKeys(temporary, temporary_size, in<const uint32_t>(),
                                                  out<uint32_t>(), count(), segments(), starts(),
                                                  starts() + 1, stream);
    }

    cudaError_t sort_descending(void *storage, size_t &size, float *keys,
                                uint32_t *positions) const {
        const uint32_t *unsorted = indices;
        if (style == BATCH_WITH_RADIX_SORT)
            return cub::DeviceSegmentedRadixSort::SortPairsDescending(
                storage, size, in<const float>(), keys, unsorted, positions, count(), segments(),
                starts(), starts() + 1, 0, 32, stream);
        return cub::DeviceSegmentedSort::StableSortPairsDescending(
            storage, size, in<const float>(), keys, unsorted, positions, count(), segments(),
            starts(), starts() + 1, stream);
    }

    // The temporary holds the sorted keys, their positions, and then what the sort needs.
    cudaError_t top_k() const {
        constexpr int block_size = 64;
        const size_t part = padded_temporary_size(what.input.count * sizeof(float));
        size_t size = 0;
        cudaError_t result = sort_descending(nullptr, size, nullptr, nullptr);
        temporary_size = 2 * part + size;
        if (result != cudaSuccess || !temporary)
            return result;
        auto *bytes = static_cast<unsigned char *>(temporary);
        auto *keys = reinterpret_cast<float *>(bytes);
        auto *positions = reinterpret_cast<uint32_t *>(bytes + part);
        result = sort_descending(bytes + 2 * part, size, keys, positions);
        if (result != cudaSuccess)
            return result;
        take_first<<<segments(), block_size, 0, stream>>>(keys, positions, width(),
                                                          static_cast<int>(what.k), out<float>(),
                                                          second_out<uint32_t>());
        return cudaGetLastError();
    }

    template <class Keys> cudaError_t scan_by_key(Keys keys) const {
        return cub::DeviceScan::InclusiveSumByKey(temporary, temporary_size, keys, in<uint32_t>(),
                                                  out<uint32_t>(), count(), cuda::std::equal_to<>{},
                                                  stream);
    }

    cudaError_t search() const {
        if (temporary)
            thrust::lower_bound(thrust::cuda::par_nosync.on(stream), shaped,
                                shaped + what.keys.count, in<uint32_t>(), in<uint32_t>() + count(),
                                out<uint32_t>());
        return cudaSuccess;
    }

    cudaError_t scatter_add() const {
        if (!temporary)
            return cudaSuccess;
        const cudaError_t cleared =
            cudaMemsetAsync(out<float>(), 0, what.output.count * sizeof(float), stream);
        if (cleared != cudaSuccess)
            return cleared;
        return launch(add_atomically, 1, in<float>(), indices, out<float>(), count());
    }

    cudaError_t operator()() const {
        switch (what.op) {
        case OP_SORT_SEGMENTS:
            return sort();
        case OP_SCAN_SEGMENTS: // a width is a power of two, and its keys cost no reads
            return width() ? scan_by_key(tabulate(ShiftRight{__builtin_ctz(width())}))
                           : scan_by_key(reinterpret_cast<const uint8_t *>(shaped));
        case OP_TOP_K:
            return top_k();
        case OP_UNIQUE:
            return cub::DeviceSelect::Unique(temporary, temporary_size, in<uint32_t>(),
                                             out<uint32_t>(), found(), int64_t{count()}, stream);
        case OP_SUMS_BY_KEY:
            return cub::DeviceReduce::ReduceByKey(
                temporary, temporary_size, shaped, second_out<uint32_t>(), in<uint32_t>(),
                out<uint32_t>(), found(), cuda::std::plus<>{}, count(), stream);
        case OP_SEARCH:
            return search();
        case OP_SCATTER_ADD:
            return scatter_add();
        default:
            return cudaErrorNotSupported;
        }
    }
};

} // namespace

cudaError_t call_grouped(const Call &call, batching style) {
    return GroupedCall{call, style}();
}
