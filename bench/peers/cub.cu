// CUB and Thrust, replayed from a CUDA graph so that no launch overhead counts against them.
#include "cub_calls.cuh"
#include "module.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

namespace {

constexpr uint32_t max_branches = 32;
constexpr size_t temporary_alignment = 256;

void check(cudaError_t result) {
    if (result == cudaSuccess)
        return;
    cudaGetLastError(); // or CUB would report it again in the next case
    throw std::runtime_error(cudaGetErrorString(result));
}

template <auto Destroy> struct Deleter {
    template <class T> void operator()(T *handle) const {
        Destroy(handle);
    }
};
using Memory = std::unique_ptr<unsigned char, Deleter<cudaFree>>;
using Event = std::unique_ptr<CUevent_st, Deleter<cudaEventDestroy>>;
using Graph = std::unique_ptr<CUgraph_st, Deleter<cudaGraphDestroy>>;
using Replay = std::unique_ptr<CUgraphExec_st, Deleter<cudaGraphExecDestroy>>;

Memory allocate(size_t size) {
    void *memory = nullptr;
    check(cudaMalloc(&memory, size));
    return Memory(static_cast<unsigned char *>(memory));
}

Event make_event(unsigned flags) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, flags));
    return Event(event);
}

class CubJob {
  public:
    struct Device {
        cudaStream_t streams[max_branches] = {};
        Memory copies[SOURCE_COUNT];
        uint64_t versions[SOURCE_COUNT] = {};

        explicit Device(const vkp_device_info &like) {
            check(cudaSetDevice(find(like.name)));
            for (cudaStream_t &stream : streams)
                check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        }

        static int find(const char *name) {
            int count = 0;
            check(cudaGetDeviceCount(&count));
            for (int index = 0; index < count; index++) {
                cudaDeviceProp properties;
                check(cudaGetDeviceProperties(&properties, index));
                if (count == 1 ? std::strstr(name, "NVIDIA") != nullptr
                               : std::strcmp(name, properties.name) == 0)
                    return index;
            }
            throw std::runtime_error(std::string("no CUDA device is named ") + name);
        }

        void upload(const dataset &data) {
            for (int from = 0; from < SOURCE_COUNT; from++) {
                const host_array &array = data.arrays[from];
                if (versions[from] == array.version)
                    continue;
                copies[from] = allocate(array.size);
                check(cudaMemcpy(copies[from].get(), array.bytes, array.size,
                                 cudaMemcpyHostToDevice));
                versions[from] = array.version;
            }
            check(cudaDeviceSynchronize());
        }
    };

    CubJob(Device &device, const workload &work)
        : device_(device), work_(work), branches_(std::min(work.task_count, max_branches)),
          outputs_(allocate(work.output_size)) {
        device.upload(*work.data);
        for (uint32_t i = 0; i < work.task_count; i++) {
            size_t needed = 0;
            call(i, nullptr, needed);
            temporary_size_ =
                std::max(temporary_size_, (needed / temporary_alignment + 1) * temporary_alignment);
        }
        temporaries_ = allocate(temporary_size_ * branches_);
        // The first call loads its kernels, which is better not done during a capture.
        enqueue();
        check(cudaDeviceSynchronize());
        check(cudaMemset(outputs_.get(), POISON_BYTE, work.output_size));
        check(cudaDeviceSynchronize());
    }

    void time(uint32_t samples, uint32_t runs, double *microseconds) {
        // Joining all branches to all branches between two runs would slow the graph down, so a
        // graph with branches holds one run and is launched several times.
        const uint32_t launches = branches_ > 1 ? runs : 1;
        capture(runs / launches);
        std::vector<Event> marks;
        for (uint32_t i = 0; i <= samples; i++)
            marks.push_back(make_event(cudaEventDefault));
        // The launch before the first mark lets the host get ahead of the device.
        check(cudaGraphLaunch(replay_.get(), origin()));
        check(cudaEventRecord(marks[0].get(), origin()));
        for (uint32_t i = 0; i < samples; i++) {
            for (uint32_t launch = 0; launch < launches; launch++)
                check(cudaGraphLaunch(replay_.get(), origin()));
            check(cudaEventRecord(marks[i + 1].get(), origin()));
        }
        check(cudaStreamSynchronize(origin()));
        for (uint32_t i = 0; i < samples; i++) {
            float milliseconds = 0;
            check(cudaEventElapsedTime(&milliseconds, marks[i].get(), marks[i + 1].get()));
            microseconds[i] = 1000.0 * milliseconds / runs;
        }
    }

    void fetch(unsigned char *output) {
        check(cudaMemcpy(output, outputs_.get(), work_.output_size, cudaMemcpyDeviceToHost));
    }

  private:
    cudaStream_t origin() const {
        return device_.streams[0];
    }

    void call(uint32_t index, void *temporary, size_t &size) const {
        const task &what = work_.tasks[index];
        check(Call{what, device_.copies[what.from].get() + what.input.offset,
                   reinterpret_cast<uint32_t *>(device_.copies[SOURCE_INDICES].get()),
                   outputs_.get(), temporary, size, device_.streams[index % branches_]}());
    }

    void order(cudaStream_t earlier, cudaStream_t later) const {
        check(cudaEventRecord(link_.get(), earlier));
        check(cudaStreamWaitEvent(later, link_.get()));
    }

    // One run, with the tasks dealt out to the branches in turn.
    void enqueue() const {
        for (uint32_t branch = 1; branch < branches_; branch++)
            order(origin(), device_.streams[branch]);
        for (uint32_t i = 0; i < work_.task_count; i++) {
            size_t size = temporary_size_;
            call(i, temporaries_.get() + i % branches_ * temporary_size_, size);
        }
        for (uint32_t branch = 1; branch < branches_; branch++)
            order(device_.streams[branch], origin());
    }

    void capture(uint32_t runs) {
        if (runs == captured_runs_)
            return;
        check(cudaStreamBeginCapture(origin(), cudaStreamCaptureModeRelaxed));
        // The capture must end also after a failure, since later cases use the same streams.
        const failure enqueued = attempt([&] {
            for (uint32_t run = 0; run < runs; run++)
                enqueue();
        });
        cudaGraph_t captured = nullptr;
        const cudaError_t ended = cudaStreamEndCapture(origin(), &captured);
        const Graph graph(captured);
        if (enqueued) {
            cudaGetLastError();
            throw std::runtime_error(enqueued);
        }
        check(ended);
        cudaGraphExec_t replay = nullptr;
        check(cudaGraphInstantiate(&replay, graph.get(), 0));
        replay_.reset(replay);
        captured_runs_ = runs;
    }

    Device &device_;
    const workload &work_;
    const uint32_t branches_;
    const Memory outputs_;
    const Event link_ = make_event(cudaEventDisableTiming);
    Memory temporaries_; // one for each branch
    size_t temporary_size_ = 0;
    Replay replay_;
    uint32_t captured_runs_ = 0;
};

} // namespace

failure bench_open_peer(const vkp_device_info *like, contender *peer) {
    return open_peer<CubJob>(*like, *peer);
}
