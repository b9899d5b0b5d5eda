#include "support/member.h"

#include "support/reference/reference.h"

#include <stdlib.h>

#define ADD(name)                                                                                  \
    case PRIMITIVE_##name:                                                                         \
        return vkp_merger_add_##name(merger, &m.name);
#define SET(name)                                                                                  \
    case PRIMITIVE_##name:                                                                         \
        return vkp_merger_set_##name(merger, index, &m.name);
#define RUN(name)                                                                                  \
    case PRIMITIVE_##name:                                                                         \
        return vkp_##name(context, &m.name);
#define REFERENCE(name)                                                                            \
    case PRIMITIVE_##name:                                                                         \
        return reference_##name(&m.name);

vkp_result member_add(vkp_merger *merger, member m) {
    switch (m.primitive) { PRIMITIVES(ADD) }
    abort();
}

vkp_result member_set(vkp_merger *merger, uint32_t index, member m) {
    switch (m.primitive) { PRIMITIVES(SET) }
    abort();
}

vkp_result member_run(vkp_context *context, member m) {
    switch (m.primitive) { PRIMITIVES(RUN) }
    abort();
}

vkp_fault member_reference(member m) {
    switch (m.primitive) { PRIMITIVES(REFERENCE) }
    abort();
}
