#include "rivals.h"

#include "ours.h"
#include "textbook.h"

#include <dlfcn.h>
#include <stdio.h>

const char *rival_name(rival who) {
    static const char *const names[] = {[RIVAL_CUB] = "CUB",
                                        [RIVAL_THRUST] = "Thrust",
                                        [RIVAL_CUB_GRAPH] = "CUB graph",
                                        [RIVAL_CUB_SEGMENTED] = "CUB segmented",
                                        [RIVAL_CUB_SEGMENTED_RADIX] = "CUB segmented radix",
                                        [RIVAL_CUB_BY_KEY] = "CUB by key",
                                        [RIVAL_CUDA_GRAPH] = "CUDA graph",
                                        [RIVAL_CUDA_ATOMICS] = "CUDA atomics",
                                        [RIVAL_BOOST] = "Boost.Compute",
                                        [RIVAL_TEXTBOOK] = "textbook",

                                        [RIVAL_APART] = "two parts apart",
                                        [RIVAL_EXACT_SIZE] = "exact size",
                                        [RIVAL_SAME_MAP] = "same map",
                                        [RIVAL_PLAIN_SUM] = "plain sum",
                                        [RIVAL_SAME_BYTES] = "same bytes"};
    return names[who];
}

bool rival_is_ours(rival who) {
    return who == RIVAL_NONE || who >= RIVAL_APART;
}

static failure load_module(const char *path, const vkp_device_info *like, contender *peer) {
    void *library = dlopen(path, RTLD_NOW);
    open_peer_function *open_peer = NULL;
    if (library)
        *(void **)&open_peer = dlsym(library, "bench_open_peer");
    return open_peer ? open_peer(like, peer) : dlerror();
}

static bool find_peer(peer_module *module, const char *path, const vkp_device_info *like,
                      contender *found) {
    if (!module->tried) {
        module->tried = true;
        const failure why = load_module(path, like, &module->loaded);
        if (why) {
            fprintf(stderr, "vkprim-bench: going on without %s: %s\n", path, why);
            module->loaded = (contender){0};
        }
    }
    *found = module->loaded;
    return found->prepare != NULL;
}

bool find_rival(peer_modules *modules, device *on, rival who, contender *found) {
    const vkp_device_info *info = vkp_context_device(on->context);
    if (rival_is_ours(who)) {
        *found = who == RIVAL_APART ? ours_apart(on) : ours_merged(on);
        return true;
    }
    switch (who) {
    case RIVAL_TEXTBOOK:
        *found = textbook_shader(on);
        return true;
    case RIVAL_BOOST:
        return find_peer(&modules->boost, "$ORIGIN/peer-boost.so", info, found);
    default:
        return info->type != VK_PHYSICAL_DEVICE_TYPE_CPU &&
               find_peer(&modules->cub, "$ORIGIN/peer-cub.so", info, found);
    }
}
