/* Choices that change speed and the order of float additions, and nothing else. */
#ifndef VKPI_TUNING_POLICY_H
#define VKPI_TUNING_POLICY_H

#include "tuning/quirks.h"

#include <stdbool.h>

typedef struct vkpi_policy {
    uint32_t workgroup_size;
    uint32_t kinds_in_a_program; /* at most; a compiler's memory grows with them */

    uint32_t chunk_words;      /* of the widest load */
    uint32_t pack_bytes;       /* adjacent bytes that a thread loads */
    uint32_t batch_bytes;      /* that a thread has in flight */
    uint32_t batches_per_tile; /* of stages that treat each element alone */
    /* The most times that a thread runs users' code that has loops, or 0 for no limit. */
    uint32_t looping_steps;
    uint32_t record_units; /* the most that one thread copies of a record, or 0 for no limit */

    bool prefetches;           /* what a kernel will read */
    uint32_t pass_batch_bytes; /* batch_bytes for a pass that stores too */
    /* The most workgroups for a count on the device, or 0 for no limit. A sort takes fewer. */
    uint32_t counted_groups;

    uint32_t fused_kinds;   /* at most in a merger */
    uint32_t chain_groups;  /* the most tiles of a step in a chain */
    uint32_t chain_work;    /* of a chain's steps together, in about the words that they move */
    uint32_t ending_groups; /* the most workgroups that each fold the partials that they need */

    /* From this many elements on, threads take runs and not adjacent packs. 0 is never. */
    uint32_t reduce_runs_from;
    uint32_t reduce_longest_run;  /* elements a thread; the error of a float sum grows with it */
    uint32_t reduce_tile_bytes;   /* at most */
    uint32_t reduce_spread;       /* tiles grow only once there are this many */
    uint32_t reduce_single_tile;  /* elements that are not worth splitting */
    uint32_t reduce_early_spread; /* up to that size, tiles grow once there are this many */
    uint32_t partials_per_thread;
    uint32_t short_rows_at_once; /* that a team has in flight */
    uint32_t short_row_steps; /* the most that a team takes along a row, if there are many rows */

    uint32_t fold_unroll;
    uint32_t fold_words; /* that one dispatch of an ordered fold takes, or 0 for all */

    uint32_t gather_depth;             /* units that a thread has in flight */
    uint32_t gather_window_bytes;      /* 0 for no three-pass gather */
    uint32_t gather_windowed_from;     /* records, and as many indices */
    uint32_t gather_groups_per_window; /* with fewer, too many windows are in use at once */
    uint32_t gather_workgroup_size;
    uint32_t gather_items;

    bool scatters_in_shared_memory; /* atomics there are much faster than in a buffer */

    uint32_t scan_words; /* of state that a thread holds */
    bool packs_flags;    /* the compiler keeps many in a register, so they count as no words */
    uint32_t select_words;
    uint32_t select_loaded_words; /* that it loads for the steps of a pass, and need not hold */
    bool shuffles_by_gap;         /* rather than from a computed lane */
    bool ballots_are_fast;        /* faster than shuffles */
    uint32_t scan_rounds;
    bool scan_by_ticket;    /* the device does not start workgroups in order */
    uint32_t scan_spins;    /* polls of a missing entry before computing it */
    uint32_t scan_disorder; /* bits flipped in each tile's number */

    uint32_t sort_workgroup_size;
    uint32_t sort_tile;
    uint32_t sort_tile_words; /* of keys, at most */
} vkpi_policy;

/* The subgroup size to ask the device for, whichever policy it takes, or 0 for its own. */
uint32_t vkpi_best_subgroup_size(const vkpi_driver *driver);

/* The policy for a device, before it is fitted to its limits. */
vkpi_policy vkpi_policy_for(const vkpi_driver *driver, uint32_t subgroup_size, uint32_t tuning);

#endif
