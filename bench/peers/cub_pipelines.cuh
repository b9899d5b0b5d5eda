// The pipelines as a CUDA user would write them: plain kernels and CUB calls, one after another.
#ifndef BENCH_PEERS_CUB_PIPELINES_CUH
#define BENCH_PEERS_CUB_PIPELINES_CUH

#include "cub_calls.cuh"

struct Square {
    __host__ __device__ float operator()(float x) const {
        return x * x;
    }
};

struct Product {
    const float *a;
    const float *b;
    __host__ __device__ float operator()(int i) const {
        return a[i] * b[i];
    }
};

struct Weight {
    const float *top;
    __host__ __device__ float operator()(float x) const {
        return expf(x - *top);
    }
};

struct Probability {
    Weight weight;
    const float *total;
    __host__ __device__ float operator()(float x) const {
        return weight(x) / *total;
    }
};

struct Deviation {
    const float *sum;
    float length;
    __host__ __device__ float operator()(float x) const {
        return x - *sum / length;
    }
};

struct IsLarge {
    __host__ __device__ bool operator()(float x) const {
        return x > QUERY_THRESHOLD;
    }
};

// CUB takes its lengths from the host, so the elements past a count on the device become zeros.
struct Live {
    const float *values;
    const int *count;
    __host__ __device__ float operator()(int i) const {
        return i < *count ? values[i] : 0;
    }
};

// The solution, the residual, the direction, and the residual's dot product with itself.
struct SolverState {
    float *x;
    float *r;
    float *p;
    float *rr;
};

__global__ void update(const float *a, const float *b, float *c, int count) {
    const int i = element_index();
    if (i < count)
        c[i] = 2 * a[i] + b[i];
}

__global__ void score(const float *a, Deviation deviation, const float *squares, float *scores,
                      int count) {
    const int i = element_index();
    if (i < count)
        scores[i] = deviation(a[i]) * rsqrtf(*squares / deviation.length);
}

__global__ void apply_matrix(const float *p, float *q, int count) {
    const int i = element_index();
    if (i < count)
        q[i] = 2.5F * p[i] - (i > 0 ? p[i - 1] : 0) - (i + 1 < count ? p[i + 1] : 0);
}

__global__ void move_x_and_r(SolverState old, SolverState next, const float *q, const float *pq,
                             int count) {
    const int i = element_index();
    if (i >= count)
        return;
    // The arrays may be the same, so a load after the first store would have to wait for it.
    const float alpha = *old.rr / *pq;
    const float x = old.x[i] + alpha * old.p[i];
    const float r = old.r[i] - alpha * q[i];
    next.x[i] = x;
    next.r[i] = r;
}

__global__ void turn_p(SolverState old, SolverState next, int count) {
    const int i = element_index();
    if (i < count)
        next.p[i] = next.r[i] + *next.rr / *old.rr * old.p[i];
}

// The intermediates and each CUB call get their own part of the temporary. As in Call, a null one
// asks for its size.
class PipelineCall : Call {
  public:
    PipelineCall(const Call &call, float *scalar) : Call(call), scalar_(scalar) {
    }

    cudaError_t operator()() {
        switch (what.op) {
        case OP_UPDATE_AND_NORM:
            update_and_norm(out<float>(), second_out<float>());
            break;
        case OP_NORM_OF_UPDATE:
            update_and_norm(intermediate(count()), out<float>());
            break;
        case OP_STANDARDIZE:
            standardize();
            break;
        case OP_QUERY:
            query();
            break;
        case OP_STATISTICS:
            statistics();
            break;
        case OP_SOFTMAX:
            softmax();
            break;
        case OP_SOLVER:
            solver();
            break;
        default:
            return cudaErrorNotSupported;
        }
        temporary_size = used_;
        return error_;
    }

  private:
    void note(cudaError_t result) {
        if (error_ == cudaSuccess)
            error_ = result;
    }

    void *reserve(size_t size) {
        void *part = temporary ? static_cast<unsigned char *>(temporary) + used_ : nullptr;
        used_ += padded_temporary_size(size);
        return part;
    }

    float *intermediate(size_t floats) {
        return static_cast<float *>(reserve(floats * sizeof(float)));
    }

    float *second_input() const {
        return reinterpret_cast<float *>(input + (what.second_input.offset - what.input.offset));
    }

    template <class Algorithm> void run_cub(Algorithm algorithm) {
        size_t size = 0;
        note(algorithm(nullptr, size));
        if (void *part = reserve(size))
            note(algorithm(part, size));
    }

    template <class Input> void add_up(Input first, float *result) {
        run_cub([&](void *part, size_t &size) {
            return cub::DeviceReduce::Sum(part, size, first, result, count(), stream);
        });
    }

    template <class Input> void add_up_squares(Input values, float *result) {
        add_up(thrust::make_transform_iterator(values, Square{}), result);
    }

    void find_max(float *result) {
        run_cub([&](void *part, size_t &size) {
            return cub::DeviceReduce::Max(part, size, in<float>(), result, count(), stream);
        });
    }

    void update_and_norm(float *updated, float *norm) {
        note(launch(update, 1, in<float>(), second_input(), updated, count()));
        add_up_squares(updated, norm);
    }

    void standardize() {
        float *sum = intermediate(1);
        float *squares = intermediate(1);
        const Deviation deviation{sum, static_cast<float>(count())};
        add_up(in<float>(), sum);
        add_up_squares(thrust::make_transform_iterator(in<float>(), deviation), squares);
        note(launch(score, 1, in<float>(), deviation, squares, out<float>(), count()));
    }

    void query() {
        int *kept = static_cast<int *>(reserve(sizeof(int)));
        run_cub([&](void *part, size_t &size) {
            return cub::DeviceSelect::If(part, size, tabulate(Product{in<float>(), second_input()}),
                                         out<float>(), kept, count(), IsLarge{}, stream);
        });
        add_up(tabulate(Live{out<float>(), kept}), second_out<float>());
    }

    void statistics() {
        add_up(in<float>(), out<float>() + STATISTIC_SUM);
        run_cub([&](void *part, size_t &size) {
            return cub::DeviceReduce::Min(part, size, in<float>(), out<float>() + STATISTIC_MIN,
                                          count(), stream);
        });
        find_max(out<float>() + STATISTIC_MAX);
        add_up_squares(in<float>(), out<float>() + STATISTIC_SQUARES);
    }

    void softmax() {
        float *top = intermediate(1);
        float *total = intermediate(1);
        find_max(top);
        add_up(thrust::make_transform_iterator(in<float>(), Weight{top}), total);
        run_cub([&](void *part, size_t &size) {
            return cub::DeviceScan::InclusiveSum(
                part, size, thrust::make_transform_iterator(in<float>(), Probability{{top}, total}),
                out<float>(), count(), stream);
        });
    }

    void solver() {
        SolverState old{second_input(), in<float>(), in<float>(), scalar_};
        SolverState next{out<float>(), intermediate(count()), intermediate(count()), nullptr};
        float *q = intermediate(count());
        float *pq = intermediate(1);
        for (int step = 0; step < SOLVER_STEPS; step++) {
            next.rr = step + 1 < SOLVER_STEPS ? intermediate(1) : second_out<float>();
            note(launch(apply_matrix, 1, old.p, q, count()));
            add_up(tabulate(Product{old.p, q}), pq);
            note(launch(move_x_and_r, 1, old, next, q, pq, count()));
            add_up_squares(next.r, next.rr);
            note(launch(turn_p, 1, old, next, count()));
            old = next;
        }
    }

    float *const scalar_; // the copy of SOURCE_SCALAR
    size_t used_ = 0;
    cudaError_t error_ = cudaSuccess;
};

#endif
