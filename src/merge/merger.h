/* A merger's state: members, then a plan, then a build. */
#ifndef VKPI_MERGE_MERGER_H
#define VKPI_MERGE_MERGER_H

#include "context/context.h"
#include "merge/builds.h"
#include "ops/lowering.h"

struct vkp_merger {
    vkp_context *context;
    vkp_merger *next_idle;
    vkpi_lowering lowering;
    vkpi_members members;
    vkpi_plan plan;
    bool is_planned;
    uint64_t edition_with_pipelines;
    vkp_view given_scratch;
    vkpi_builds builds;
    bool is_built;
    vkpi_submitter submitter;
    vkpi_hash submitter_contents;
    vkpi_timer timer;
    vkp_fault fault;
    vkpi_text report;
    char label[];
};

vkp_result vkpi_merger_plan(vkp_merger *merger);

#endif
