/* Finds the contender behind each rival. Peers are modules beside the program, loaded on first
 * use, so that it starts also where CUDA or OpenCL is missing. */
#ifndef BENCH_RIVALS_H
#define BENCH_RIVALS_H

#include "cases.h"
#include "device.h"

typedef struct peer_module {
    bool tried;
    contender loaded; /* zeroed if the module or its device is missing */
} peer_module;

typedef struct peer_modules {
    peer_module cub;
    peer_module boost;
} peer_modules;

const char *rival_name(rival who);

/* Whether the rival is vkprim itself, run another way. */
bool rival_is_ours(rival who);

/* False if the rival cannot run here; the first time, stderr says why. */
bool find_rival(peer_modules *modules, device *on, rival who, contender *found);

#endif
