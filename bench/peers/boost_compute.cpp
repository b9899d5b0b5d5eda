// Boost.Compute, on the OpenCL device of the same class as the Vulkan device.
#include "module.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute/algorithm/accumulate.hpp>
#include <boost/compute/algorithm/gather.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/transform_reduce.hpp>
#include <boost/compute/function.hpp>

#include <chrono>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace {

namespace compute = boost::compute;

BOOST_COMPUTE_FUNCTION(cl_ulong, count_bits, (cl_uint x), { return popcount(x); });

template <class T> compute::buffer_iterator<T> at(const compute::buffer &buffer, size_t index = 0) {
    return compute::make_buffer_iterator<T>(buffer, index);
}

class BoostJob {
  public:
    struct Device {
        compute::context context;
        compute::command_queue queue;

        explicit Device(const vkp_device_info &like)
            : context(find(like.type == VK_PHYSICAL_DEVICE_TYPE_CPU)),
              queue(context, context.get_device()) {
        }

        static compute::device find(bool cpu) {
            for (const compute::device &device : compute::system::devices())
                if (device.type() & (cpu ? compute::device::cpu : compute::device::gpu))
                    return device;
            throw std::runtime_error(cpu ? "OpenCL has no CPU device" : "OpenCL has no GPU device");
        }

        compute::buffer copy(const unsigned char *bytes, size_t size) {
            compute::buffer buffer(context, size);
            queue.enqueue_write_buffer(buffer, 0, size, bytes);
            return buffer;
        }
    };

    BoostJob(Device &device, const workload &work) : queue_(device.queue) {
        const host_array *arrays = work.data->arrays;
        for (uint32_t i = 0; i < work.task_count; i++) {
            const task &what = work.tasks[i];
            const std::vector<unsigned char> poison(what.output.count * what.output.stride,
                                                    POISON_BYTE);
            calls_.push_back({what,
                              device.copy(arrays[what.from].bytes + what.input.offset,
                                          what.input.count * what.input.stride),
                              device.copy(poison.data(), poison.size())});
            if (what.op == OP_GATHER)
                indices_ = device.copy(arrays[SOURCE_INDICES].bytes, arrays[SOURCE_INDICES].size);
        }
    }

    // By the host's clock: an algorithm hands out no events for its kernels.
    void time(uint32_t samples, uint32_t runs, double *microseconds) {
        for (uint32_t i = 0; i < samples; i++) {
            const auto start = std::chrono::steady_clock::now();
            for (uint32_t run = 0; run < runs; run++)
                for (const Call &call : calls_)
                    enqueue(call);
            queue_.finish();
            const std::chrono::duration<double, std::micro> elapsed =
                std::chrono::steady_clock::now() - start;
            microseconds[i] = elapsed.count() / runs;
        }
    }

    void fetch(unsigned char *output) {
        for (const Call &call : calls_) {
            unsigned char *place = output + call.what.output.offset;
            if (call.what.op == OP_ACCUMULATE)
                std::memcpy(place, &accumulated_, sizeof accumulated_);
            else
                queue_.enqueue_read_buffer(call.output, 0, call.output.size(), place);
        }
    }

  private:
    // Each task has its own buffers, because every new offset into one would compile a kernel.
    struct Call {
        const task &what;
        compute::buffer input;
        compute::buffer output;
    };

    template <class T> void sum(const Call &call) {
        compute::reduce(at<T>(call.input), at<T>(call.input, call.what.input.count),
                        at<T>(call.output), queue_);
    }

    void enqueue(const Call &call) {
        const size_t count = call.what.input.count;
        const auto first = at<cl_uint>(call.input);
        const auto last = at<cl_uint>(call.input, count);
        switch (call.what.op) {
        case OP_SUM:
            call.what.input.type == VKP_F32 ? sum<float>(call) : sum<cl_uint>(call);
            break;
        case OP_BIT_TOTAL:
            compute::transform_reduce(first, last, at<cl_ulong>(call.output), count_bits,
                                      compute::plus<cl_ulong>(), queue_);
            break;
        case OP_ACCUMULATE:
            accumulated_ = compute::accumulate(at<float>(call.input), at<float>(call.input, count),
                                               0.0F, queue_);
            break;
        case OP_GATHER:
            compute::gather(at<cl_uint>(indices_), at<cl_uint>(indices_, count), first,
                            at<cl_uint>(call.output), queue_);
            break;
        case OP_SCAN:
            compute::inclusive_scan(first, last, at<cl_uint>(call.output), queue_);
            break;
        default:
            throw std::runtime_error("the operation has no Boost.Compute call here");
        }
    }

    compute::command_queue &queue_;
    std::vector<Call> calls_;
    compute::buffer indices_;
    float accumulated_ = 0; // accumulate returns its result to the host
};

} // namespace

failure bench_open_peer(const vkp_device_info *like, contender *peer) {
    return open_peer<BoostJob>(*like, *peer);
}
