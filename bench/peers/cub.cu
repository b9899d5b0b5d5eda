// CUB and Thrust, replayed from a CUDA graph so that no launch overhead counts against them.
#include "cub_batches.cuh"
#include "cub_grouped.cuh"
#include "cub_pipelines.cuh"
#include "module.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace {

constexpr uint32_t max_branches = 32;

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

// The tasks that one call covers: first, first + kinds and so on.
struct Batch {
    uint32_t first;
    uint32_t members;
};

std::vector<Batch> batches_of(const workload &work) {
    std::vector<Batch> batches;
    const uint32_t kinds = work.batches == BATCH_NONE ? work.task_count : work.kinds;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        const uint32_t members = (work.task_count - kind - 1) / kinds + 1;
        // Segments of one length gain nothing from the wait that more of them would bring.
        const bool limited = work.batches == BATCH_BY_KIND && work.tasks[kind].op == OP_SORT_KEYS;
        const uint32_t most = limited ? max_segments_sorted_without_waiting : members;
        for (uint32_t done = 0; done < members; done += most)
            batches.push_back({kind + done * kinds, std::min(most, members - done)});
    }
    return batches;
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
        : device_(device), work_(work), batches_(batches_of(work)),
          branches_(std::min<uint32_t>(batches_.size(), max_branches)),
          outputs_(allocate(work.output_size)) {
        device.upload(*work.data);
        for (uint32_t i = 0; i < batches_.size(); i++) {
            size_t needed = 0;
            call(i, nullptr, needed);
            temporary_size_ = std::max(temporary_size_, padded_temporary_size(needed));
        }
        temporaries_ = allocate(temporary_size_ * branches_);
        // The first call loads its kernels, which is better not done during a capture.
        enqueue();
        check(cudaDeviceSynchronize());
        check(cudaMemset(outputs_.get(), POISON_BYTE, work.output_size));
        check(cudaDeviceSynchronize());
    }

    // A graph that holds all runs saves launches, but must join all branches to all branches
    // between two runs. That is slow with many branches. With a few, the faster way counts.
    void time(uint32_t samples, uint32_t runs, double *microseconds) {
        std::vector<double> best = waits_on_host(*work_.tasks, work_.batches)
                                       ? time_launches(samples, runs, runs, [&] { enqueue(); })
                                       : time_graph(samples, runs, branches_ > 1 ? runs : 1);
        if (branches_ > 1 && branches_ < max_branches) {
            const std::vector<double> joined = time_graph(samples, runs, 1);
            if (total(joined) < total(best))
                best = joined;
        }
        std::copy(best.begin(), best.end(), microseconds);
    }

    void fetch(unsigned char *output) {
        check(cudaMemcpy(output, outputs_.get(), work_.output_size, cudaMemcpyDeviceToHost));
    }

  private:
    cudaStream_t origin() const {
        return device_.streams[0];
    }

    static double total(const std::vector<double> &times) {
        return std::accumulate(times.begin(), times.end(), 0.0);
    }

    std::vector<double> time_graph(uint32_t samples, uint32_t runs, uint32_t launches) {
        const cudaGraphExec_t replay = capture(runs / launches);
        return time_launches(samples, runs, launches,
                             [&] { check(cudaGraphLaunch(replay, origin())); });
    }

    // Each sample spreads its runs over that many launches.
    template <class Launch>
    std::vector<double> time_launches(uint32_t samples, uint32_t runs, uint32_t launches,
                                      Launch launch) {
        std::vector<Event> marks;
        for (uint32_t i = 0; i <= samples; i++)
            marks.push_back(make_event(cudaEventDefault));
        // The launch before the first mark lets the host get ahead of the device.
        launch();
        check(cudaEventRecord(marks[0].get(), origin()));
        for (uint32_t i = 0; i < samples; i++) {
            for (uint32_t done = 0; done < launches; done++)
                launch();
            check(cudaEventRecord(marks[i + 1].get(), origin()));
        }
        check(cudaStreamSynchronize(origin()));
        std::vector<double> microseconds;
        for (uint32_t i = 0; i < samples; i++) {
            float milliseconds = 0;
            check(cudaEventElapsedTime(&milliseconds, marks[i].get(), marks[i + 1].get()));
            microseconds.push_back(1000.0 * milliseconds / runs);
        }
        return microseconds;
    }

    template <class T> T *copy_of(source from) const {
        return reinterpret_cast<T *>(device_.copies[from].get());
    }

    void call(uint32_t index, void *temporary, size_t &size) const {
        const Batch batch = batches_[index];
        const task &what = work_.tasks[batch.first];
        const Call first{what,
                         copy_of<unsigned char>(what.from) + what.input.offset,
                         copy_of<uint32_t>(SOURCE_INDICES),
                         copy_of<uint32_t>(SOURCE_SHAPED),
                         outputs_.get(),
                         temporary,
                         size,
                         device_.streams[index % branches_]};
        if (batch.members > 1)
            check(BatchCall{first, work_.tasks[batch.first + work_.kinds],
                            static_cast<int>(batch.members), work_.batches}());
        else if (is_pipeline(what.op))
            check(PipelineCall(first, copy_of<float>(SOURCE_SCALAR))());
        else if (is_grouped(what.op))
            check(call_grouped(first, work_.batches));
        else
            check(SingleCall{first}());
    }

    void order(cudaStream_t earlier, cudaStream_t later) const {
        check(cudaEventRecord(link_.get(), earlier));
        check(cudaStreamWaitEvent(later, link_.get()));
    }

    // One run, with the calls dealt out to the branches in turn.
    void enqueue() const {
        for (uint32_t branch = 1; branch < branches_; branch++)
            order(origin(), device_.streams[branch]);
        for (uint32_t i = 0; i < batches_.size(); i++) {
            size_t size = temporary_size_;
            call(i, temporaries_.get() + i % branches_ * temporary_size_, size);
        }
        for (uint32_t branch = 1; branch < branches_; branch++)
            order(device_.streams[branch], origin());
    }

    cudaGraphExec_t capture(uint32_t runs) {
        Replay &kept = replays_[runs];
        if (kept)
            return kept.get();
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
        kept.reset(replay);
        return replay;
    }

    Device &device_;
    const workload &work_;
    const std::vector<Batch> batches_;
    const uint32_t branches_;
    const Memory outputs_;
    const Event link_ = make_event(cudaEventDisableTiming);
    Memory temporaries_; // one for each branch
    size_t temporary_size_ = 0;
    std::map<uint32_t, Replay> replays_; // by the runs that they hold
};

} // namespace

failure bench_open_peer(const vkp_device_info *like, contender *peer) {
    // After a fault in a kernel, every later call fails.
    peer->is_lost = [](void *) { return cudaDeviceSynchronize() != cudaSuccess; };
    return open_peer<CubJob>(*like, *peer);
}
