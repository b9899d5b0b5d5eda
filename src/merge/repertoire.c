#include "merge/repertoire.h"

#include <stdlib.h>

size_t vkpi_find_kind(const vkpi_kind_set *set, const vkpi_kind *kind) {
    size_t i = 0;
    while (i < set->count && set->items[i] != kind)
        i++;
    return i;
}

static uint32_t key_of(const vkpi_kind *kind) {
    return vkpi_program_key(&kind->head.needs);
}

/* The order depends only on the kinds themselves, so equal sets of kinds give equal shaders. */
static int compare_kinds(const void *a, const void *b) {
    const vkpi_kind *x = *(const vkpi_kind *const *)a;
    const vkpi_kind *y = *(const vkpi_kind *const *)b;
    if (key_of(x) != key_of(y))
        return key_of(x) < key_of(y) ? -1 : 1;
    return vkpi_hash_compare(x->hash, y->hash);
}

static vkp_result form_plain_programs(vkpi_repertoire *r, const vkpi_host *host, uint32_t most) {
    const vkpi_kind **kinds = r->kinds.items;
    for (size_t i = 0; i < r->kinds.count; i++) {
        if (i == 0 || r->plain_programs.items[r->plain_programs.count - 1].kind_count == most ||
            key_of(kinds[i]) != key_of(kinds[i - 1]))
            VKPI_TRY(VKPI_PUSH(host, r->plain_programs, ((vkpi_program){&kinds[i], 0, false})));
        r->plain_programs.items[r->plain_programs.count - 1].kind_count++;
    }
    return VKPI_RESERVE(host, r->programs, r->plain_programs.count);
}

static void drop_additions(vkpi_repertoire *r) {
    for (r->programs.count = 0; r->programs.count < r->plain_programs.count; r->programs.count++)
        r->programs.items[r->programs.count] = r->plain_programs.items[r->programs.count];
}

vkp_result vkpi_open_repertoire(vkpi_repertoire *r, const vkpi_host *host, vkpi_kind_set *kinds,
                                const vkpi_policy *policy, bool separate) {
    size_t size = kinds->count * sizeof(const vkpi_kind *);
    if (size > 0)
        qsort((void *)kinds->items, kinds->count, sizeof(const vkpi_kind *), compare_kinds);
    if (r->is_settled && r->kinds.count == kinds->count &&
        (size == 0 || memcmp((const void *)r->kinds.items, (const void *)kinds->items, size) == 0))
        return VKP_OK;
    r->is_settled = false;
    r->programs.count = r->plain_programs.count = 0;
    VKPI_TRY(VKPI_RESERVE(host, r->kinds, kinds->count));
    for (r->kinds.count = 0; r->kinds.count < kinds->count; r->kinds.count++)
        r->kinds.items[r->kinds.count] = kinds->items[r->kinds.count];
    VKPI_TRY(form_plain_programs(r, host, separate ? 1 : policy->kinds_in_a_program));
    drop_additions(r);
    vkpi_kind_needs usual = {.workgroup.size = policy->workgroup_size};
    r->home = 0;
    while (r->home < r->programs.count &&
           key_of(r->programs.items[r->home].kinds[0]) != vkpi_program_key(&usual))
        r->home++;
    if (r->home < r->programs.count)
        r->most_home_kinds = vkpi_min32(r->programs.items[r->home].kind_count + policy->fused_kinds,
                                        VKPI_KINDS_IN_A_PROGRAM);
    r->is_settled = separate;
    return VKP_OK;
}

void vkpi_keep_plain(vkpi_repertoire *r) {
    drop_additions(r);
    r->is_settled = true;
}

void vkpi_destroy_repertoire(vkpi_repertoire *r, const vkpi_host *host) {
    vkpi_free(host, (void *)r->kinds.items);
    vkpi_free(host, r->plain_programs.items);
    vkpi_free(host, r->programs.items);
}

static uint32_t number_in(const vkpi_program *program, const vkpi_kind *kind) {
    uint32_t number = 0;
    while (number < program->kind_count && program->kinds[number] != kind)
        number++;
    return number;
}

bool vkpi_admit_kind(vkpi_repertoire *r, const vkpi_kind *kind) {
    vkpi_program *home = &r->programs.items[r->home];
    if (number_in(home, kind) < home->kind_count)
        return true;
    if (r->is_settled || home->kind_count == r->most_home_kinds)
        return false;
    memmove((void *)r->home_kinds, (const void *)home->kinds,
            home->kind_count * sizeof(const vkpi_kind *));
    r->home_kinds[home->kind_count] = kind;
    *home = (vkpi_program){r->home_kinds, home->kind_count + 1, true};
    qsort((void *)r->home_kinds, home->kind_count, sizeof(const vkpi_kind *), compare_kinds);
    return true;
}

size_t vkpi_locate_kind(const vkpi_repertoire *r, const vkpi_kind *kind, uint32_t *number) {
    size_t program = 0;
    while ((*number = number_in(&r->programs.items[program], kind)) ==
           r->programs.items[program].kind_count)
        program++;
    return program;
}
