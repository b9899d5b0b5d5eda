/* Runs the cases in a child process, and after a crash, a hang or a lost device goes on with the
 * next case in a new one. */
#ifndef BENCH_SUPERVISOR_H
#define BENCH_SUPERVISOR_H

#include "report.h"

/* In memory that the processes share. */
typedef struct progress {
    report out;
    /* Reported as failed if the child dies: the peer, once vkprim has its figure. No name between
     * cases. */
    row running;
    uint32_t begun; /* cases, by all children */
    uint32_t seen;  /* cases, by this child */
} progress;

/* A child's exit status that asks for a new child, to go on with the next case. */
#define EXIT_TO_GO_ON 3

/* run's result is the child's exit status. Returns the exit status for the whole run. */
int supervise(FILE *json, int (*run)(progress *shared, void *user), void *user);

/* If an earlier child had the next case, this passes over it and returns true. */
bool progress_skip(progress *self);

/* Surround each case. If an earlier child had the case, begin returns false: skip it. */
bool progress_begin(progress *self, const row *running, unsigned patience_seconds);
void progress_end(progress *self, bool device_works);

#endif
