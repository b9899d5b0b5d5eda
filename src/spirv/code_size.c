#include "base/numbers.h"
#include "spirv/loops.h"

enum {
    MAX_DEPTH = 200, /* of calls, loops and types within each other */
    MAX_UNROLLED_INSTRUCTIONS = 1 << 15,
    MAX_UNROLLED_ARRAY_BYTES = 1 << 13,
    FEW_FORKS = 8
};

/* Far past any limit, and far from overflowing. */
static const uint64_t HUGE_SIZE = UINT64_C(1) << 32;

typedef struct function {
    const uint32_t *begin;
    vkpi_code_size size; /* zero until it is measured */
} function;

typedef struct meter {
    vkpi_module *module;
    function *functions; /* by id */
    uint64_t most_unrolled_forks;
    bool too_deep;
} meter;

static void add(vkpi_code_size *sum, vkpi_code_size more, uint32_t times) {
    sum->instructions = vkpi_min(sum->instructions + more.instructions * times, HUGE_SIZE);
    sum->array_bytes = vkpi_min(sum->array_bytes + more.array_bytes * times, HUGE_SIZE);
    sum->forks = vkpi_min(sum->forks + more.forks * times, HUGE_SIZE);
}

/* An early return becomes an if with an else once its function is inlined. */
static bool is_fork(const uint32_t *at) {
    const uint32_t *next = vkpi_next_instruction(at);
    if (vkpi_opcode_of(at) == SPV_SELECTION_MERGE)
        return vkpi_opcode_of(next) != SPV_BRANCH_CONDITIONAL || next[3] != at[1];
    return (vkpi_opcode_of(at) == SPV_RETURN || vkpi_opcode_of(at) == SPV_RETURN_VALUE) &&
           vkpi_opcode_of(next) != SPV_FUNCTION_END;
}

/* These functions recurse to MAX_DEPTH at most. */
/* NOLINTBEGIN(misc-no-recursion) */

static uint64_t bytes_of(meter *m, uint32_t type, uint32_t depth) {
    const uint32_t *at = vkpi_definition(m->module, type);
    vkpi_code_size *known = &m->functions[type].size;
    m->too_deep = m->too_deep || depth > MAX_DEPTH;
    if (known->array_bytes != 0 || m->too_deep)
        return known->array_bytes;
    uint64_t bytes = vkpi_max(vkp_type_size(vkpi_type_from_id(m->module, type)), 4);
    if (vkpi_opcode_of(at) == SPV_TYPE_ARRAY)
        bytes = vkpi_definition(m->module, at[3])[3] * bytes_of(m, at[2], depth + 1);
    if (vkpi_opcode_of(at) == SPV_TYPE_MATRIX)
        bytes = at[3] * bytes_of(m, at[2], depth + 1);
    for (uint32_t word = 2; vkpi_opcode_of(at) == SPV_TYPE_STRUCT && word < vkpi_words_of(at);
         word++)
        bytes = (word > 2 ? bytes : 0) + bytes_of(m, at[word], depth + 1);
    return known->array_bytes = vkpi_min(bytes, HUGE_SIZE);
}

/* Small variables live in registers, and only as long as they are needed. */
static vkpi_code_size size_of_variable(meter *m, const uint32_t *at) {
    enum {
        LARGEST_IN_REGISTERS = 256
    };
    bool is_own = at[3] == SPV_STORAGE_FUNCTION || at[3] == SPV_STORAGE_PRIVATE;
    uint64_t bytes = is_own ? bytes_of(m, vkpi_definition(m->module, at[1])[3], 0) : 0;
    return (vkpi_code_size){.array_bytes = bytes > LARGEST_IN_REGISTERS ? bytes : 0};
}

static vkpi_code_size measure(meter *m, const uint32_t *begin, const uint32_t *end, uint32_t depth);

static vkpi_code_size size_of_function(meter *m, uint32_t id, uint32_t depth) {
    function *f = &m->functions[id];
    if (f->size.instructions == 0 && f->begin)
        f->size = measure(m, f->begin, NULL, depth + 1);
    return f->size;
}

static void keep_rolled(meter *m, const uint32_t *at) {
    while (vkpi_opcode_of(at) != SPV_LOOP_MERGE)
        at = vkpi_next_instruction(at);
    uint32_t *functions = m->module->sections[VKPI_FUNCTIONS].items;
    functions[at - functions + 3] = SPV_LOOP_DONT_UNROLL;
}

/* Without an end, it measures to the end of the function. */
static vkpi_code_size measure(meter *m, const uint32_t *begin, const uint32_t *end,
                              uint32_t depth) {
    vkpi_code_size size = {0};
    m->too_deep = m->too_deep || depth > MAX_DEPTH;
    for (const uint32_t *at = begin;
         at != end && vkpi_opcode_of(at) != SPV_FUNCTION_END && !m->too_deep;
         at = vkpi_next_instruction(at)) {
        vkpi_counted_loop loop;
        size.instructions++;
        size.forks += is_fork(at) ? 1 : 0;
        if (vkpi_opcode_of(at) == SPV_VARIABLE) {
            add(&size, size_of_variable(m, at), 1);
        } else if (vkpi_opcode_of(at) == SPV_FUNCTION_CALL) {
            add(&size, size_of_function(m, at[3], depth), 1);
        } else if (vkpi_match_counted_loop(m->module, at, &loop)) {
            vkpi_code_size body = measure(m, loop.body, loop.increment, depth + 1);
            bool fits = body.instructions * loop.trips <= MAX_UNROLLED_INSTRUCTIONS &&
                        body.array_bytes * loop.trips <= MAX_UNROLLED_ARRAY_BYTES &&
                        body.forks * loop.trips <= m->most_unrolled_forks;
            if (!fits)
                keep_rolled(m, at);
            add(&size, body, fits ? loop.trips : 1);
            at = loop.after;
        }
    }
    return size;
}

/* NOLINTEND(misc-no-recursion) */

static vkp_result measure_main(vkpi_module *module, uint64_t most_unrolled_forks,
                               vkpi_code_size *size) {
    meter m = {module, vkpi_allocate(module->host, module->ids.count * sizeof *m.functions),
               most_unrolled_forks, false};
    if (!m.functions || module->failed) {
        vkpi_free(module->host, m.functions);
        return VKPI_OUT_OF_MEMORY;
    }
    VKPI_FOR_WORDS(at, module->sections[VKPI_FUNCTIONS]) {
        if (vkpi_opcode_of(at) == SPV_FUNCTION)
            m.functions[at[2]].begin = at;
    }
    *size = size_of_function(&m, module->entry_point, 0);
    VKPI_FOR_WORDS(at, module->sections[VKPI_VARIABLES]) {
        add(size, size_of_variable(&m, at), 1);
    }
    vkpi_free(module->host, m.functions);
    VKPI_REQUIRE(!m.too_deep, VKP_ERROR_LIMIT, "its calls or types nest deeper than %d", MAX_DEPTH);
    return VKP_OK;
}

vkp_result vkpi_measure_code(vkpi_module *module, vkpi_code_size *size) {
    return measure_main(module, UINT64_MAX, size);
}

vkp_result vkpi_keep_forking_loops_rolled(vkpi_module *module) {
    vkpi_code_size size;
    return measure_main(module, FEW_FORKS, &size);
}
