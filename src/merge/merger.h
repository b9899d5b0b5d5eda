/* A merger's state: members, then a plan, then a build. */
#ifndef VKPI_MERGE_MERGER_H
#define VKPI_MERGE_MERGER_H

#include "context/context.h"
#include "graph/draft.h"
#include "merge/device_tables.h"

struct vkp_merger {
    vkp_context *context;
    vkp_merger *next_idle;
    vkpi_draft draft;
    vkpi_node_list members;
    vkpi_plan plan;
    bool is_planned;
    VKPI_ARRAY(vkpi_pipeline *) pipelines; /* for each of the plan's programs */
    uint64_t edition_with_pipelines;
    vkp_view given_scratch;
    vkpi_device_tables tables;
    bool is_built;
    vkpi_submitter submitter;
    vkpi_hash submitter_contents;
    vkpi_timer timer;
    vkp_fault fault;
    vkpi_text report;
    char label[];
};

/* These two are in settling.c. A merger settles once its pipelines exist. */
vkp_result vkpi_merger_plan(vkp_merger *merger);
vkp_result vkpi_merger_settle(vkp_merger *merger);

#endif
