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

static void apply_additions(vkpi_repertoire *r) {
    r->programs.count = r->plain_programs.count;
    for (size_t i = 0; i < r->programs.count; i++) {
        r->programs.items[i] = r->plain_programs.items[i];
        r->programs.items[i].chains =
            i < VKPI_MAX_CHAINING_PROGRAMS && (r->additions.chaining >> i & 1);
    }
    if (r->additions.fused_count == 0)
        return;
    vkpi_program *home = &r->programs.items[r->home];
    memcpy((void *)r->home_kinds, (const void *)home->kinds,
           home->kind_count * sizeof(const vkpi_kind *));
    for (uint32_t i = 0; i < r->additions.fused_count; i++)
        r->home_kinds[home->kind_count++] = r->additions.fused[i];
    qsort((void *)r->home_kinds, home->kind_count, sizeof(const vkpi_kind *), compare_kinds);
    home->kinds = r->home_kinds;
}

vkp_result vkpi_open_repertoire(vkpi_repertoire *r, const vkpi_host *host, vkpi_kind_set *kinds,
                                const vkpi_policy *policy, bool separate) {
    size_t size = kinds->count * sizeof(const vkpi_kind *);
    if (size > 0)
        qsort((void *)kinds->items, kinds->count, sizeof(const vkpi_kind *), compare_kinds);
    if (r->is_closed && r->kinds.count == kinds->count &&
        (size == 0 || memcmp((const void *)r->kinds.items, (const void *)kinds->items, size) == 0))
        return VKP_OK;
    r->is_closed = r->is_settled = false;
    r->additions = r->worthwhile = (vkpi_additions){0};
    r->programs.count = r->plain_programs.count = 0;
    VKPI_TRY(VKPI_RESERVE(host, r->kinds, kinds->count));
    for (r->kinds.count = 0; r->kinds.count < kinds->count; r->kinds.count++)
        r->kinds.items[r->kinds.count] = kinds->items[r->kinds.count];
    VKPI_TRY(form_plain_programs(r, host, separate ? 1 : policy->kinds_in_a_program));
    apply_additions(r);
    vkpi_kind_needs usual = {.workgroup.size = policy->workgroup_size};
    r->home = 0;
    while (r->home < r->programs.count &&
           key_of(r->programs.items[r->home].kinds[0]) != vkpi_program_key(&usual))
        r->home++;
    if (r->home < r->programs.count)
        r->most_fused_kinds =
            vkpi_min32(vkpi_min32(policy->fused_kinds, VKPI_MAX_FUSED_KINDS),
                       VKPI_KINDS_IN_A_PROGRAM - r->programs.items[r->home].kind_count);
    r->is_closed = r->is_settled = separate;
    return VKP_OK;
}

void vkpi_close_repertoire(vkpi_repertoire *r, const vkpi_additions *additions) {
    r->additions = *additions;
    r->is_closed = true;
    apply_additions(r);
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

static bool has_kind(const vkpi_additions *additions, const vkpi_kind *kind) {
    return number_in(&(vkpi_program){additions->fused, additions->fused_count, false}, kind) <
           additions->fused_count;
}

bool vkpi_additions_include(const vkpi_additions *all, const vkpi_additions *some) {
    bool includes = (some->chaining & ~all->chaining) == 0;
    for (uint32_t i = 0; i < some->fused_count; i++)
        includes = includes && has_kind(all, some->fused[i]);
    return includes;
}

void vkpi_admit_chains(vkpi_repertoire *r, size_t program, bool is_worthwhile) {
    r->programs.items[program].chains = true;
    r->additions.chaining |= UINT64_C(1) << program;
    r->worthwhile.chaining |= (uint64_t)is_worthwhile << program;
}

bool vkpi_admit_kind(vkpi_repertoire *r, const vkpi_kind *kind, bool is_worthwhile) {
    if (!has_kind(&r->additions, kind)) {
        if (r->is_closed || r->additions.fused_count == r->most_fused_kinds)
            return false;
        r->additions.fused[r->additions.fused_count++] = kind;
        vkpi_admit_chains(r, r->home, false);
        apply_additions(r);
    }
    if (is_worthwhile && !r->is_closed && !has_kind(&r->worthwhile, kind))
        r->worthwhile.fused[r->worthwhile.fused_count++] = kind;
    return true;
}

size_t vkpi_locate_kind(const vkpi_repertoire *r, const vkpi_kind *kind, uint32_t *number) {
    size_t program = 0;
    while ((*number = number_in(&r->programs.items[program], kind)) ==
           r->programs.items[program].kind_count)
        program++;
    return program;
}
