/* The members of each pipeline, written as a user would write them. */
#ifndef BENCH_PIPELINES_H
#define BENCH_PIPELINES_H

#include "ours.h"

/* For the tasks whose operation is_pipeline. */
failure add_pipeline(our_job *job, const task *what, vkp_merger *merger);

#endif
