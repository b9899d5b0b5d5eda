/* One way to run a workload: vkprim, or something that it is compared with. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "workload.h"

#include <vkprim/context.h>

/* Null for success, else a message that is valid until the next call. */
typedef const char *failure;

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const failure tried = (call);                                                              \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

/* Outputs start as this byte, so that work that was never done cannot pass the check. */
#define POISON_BYTE 0xA5

/* In one call of time. */
#define MAX_SAMPLES 16

typedef struct contender {
    void *state;
    /* The workload outlives the job. A job that was set must be released, also after a failure. */
    failure (*prepare)(void *state, const workload *work, void **job);
    /* Each sample runs the workload runs times back to back, and yields the time of one run. */
    failure (*time)(void *job, uint32_t samples, uint32_t runs, double *microseconds);
    /* Copies the workload's output_size bytes. */
    failure (*fetch)(void *job, unsigned char *output);
    void (*release)(void *job);
    /* Optional: whether a failure has left the peer unusable in this process. */
    bool (*is_lost)(void *state);
} contender;

/* What a peer's module exports. It fails if it has no device like vkprim's. */
typedef failure open_peer_function(const vkp_device_info *like, contender *peer);
VKP_BEGIN_DECLS
VKP_API open_peer_function bench_open_peer;
VKP_END_DECLS

#endif
