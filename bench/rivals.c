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
                                        [RIVAL_BOOST] = "Boost.Compute",
                                        [RIVAL_TEXTBOOK] = "textbook",
                                        [RIVAL_SEPARATE] = "separate",
                                        [RIVAL_APART] = "two parts apart",
                                        [RIVAL_PLAIN_SUM] = "plain sum"};
    return names[who];
}

bool rival_is_ours(rival who) {
    return who == RIVAL_NONE || who == RIVAL_SEPARATE || who == RIVAL_APART ||
           who == RIVAL_PLAIN_SUM;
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
    switch (who) {
    case RIVAL_NONE:
    case RIVAL_PLAIN_SUM:
        *found = ours_merged(on);
        return true;
    case RIVAL_SEPARATE:
        *found = ours_separate(on);
        return true;
    case RIVAL_APART:
        *found = ours_apart(on);
        return true;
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
