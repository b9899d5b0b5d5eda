/* The members of each grouped operation. */
#ifndef BENCH_OURS_GROUPED_H
#define BENCH_OURS_GROUPED_H

#include "ours.h"

/* For the tasks whose operation is_grouped. */
failure add_grouped(const our_job *job, const task *what, vkp_merger *merger);

#endif
