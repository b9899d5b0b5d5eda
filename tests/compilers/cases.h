/* What is compiled: each primitive on 32-bit types, in each form that has passes of its own. */
#ifndef COMPILERS_CASES_H
#define COMPILERS_CASES_H

#include <vkprim/vkprim.h>

typedef struct compiler_case {
    const char *name;
    vkp_result (*add_members)(vkp_merger *merger);
    bool may_spill;
} compiler_case;

/* Ends with a null name. */
extern const compiler_case COMPILER_CASES[];

#endif
