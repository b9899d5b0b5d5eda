#include "glsl/program.h"

#include "base/numbers.h"
#include "glsl/interface.h"
#include "glsl/templates.h"

#include <vkprim/merger.h>

enum {
    MAX_UNROLLING = 64
};

uint32_t vkpi_program_shared_words(const vkpi_profile *profile, const vkpi_kind_needs *needs) {
    uint32_t size = needs->workgroup_size;
    uint32_t totals = size / vkpi_subgroup_size(profile, size) * needs->collective_words;
    return needs->shared_words + totals + (vkpi_uses_subgroups(profile, size) ? 0 : size);
}

static vkpi_kind_needs greatest_needs(const vkpi_kind *const *kinds, uint32_t count) {
    vkpi_kind_needs needs = kinds[0]->needs;
    for (uint32_t i = 1; i < count; i++) {
        needs.shared_words = vkpi_max32(needs.shared_words, kinds[i]->needs.shared_words);
        needs.collective_words =
            vkpi_max32(needs.collective_words, kinds[i]->needs.collective_words);
        needs.arithmetic |= kinds[i]->needs.arithmetic;
    }
    return needs;
}

static void append_constants(vkpi_text *out, const vkpi_profile *profile,
                             const vkpi_kind_needs *needs, uint32_t kind_count) {
    const struct {
        const char *name;
        uint32_t value;
    } constants[] = {
        {"WORKGROUP_SIZE", needs->workgroup_size},
        {"SUBGROUP_SIZE", vkpi_subgroup_size(profile, needs->workgroup_size)},
        {"SHARED_WORDS", needs->shared_words},
        {"MAX_WORDS", needs->collective_words},
        {"LOOPS_ARE_CAPPED", profile->loops_are_capped},
        {"DIVIDES_IN_SOFTWARE", !profile->is_cpu},
        {"KIND_COUNT", kind_count},
        {"MAX_KINDS", VKP_MAX_KINDS},
        {"TOP_CAPACITY", vkpi_top_capacity(profile->push_size)},
        {"TREE_FAN", VKPI_TREE_FAN},
        {"TABLE_SPARE", offsetof(vkpi_table_header, spare)},
        {"TABLE_FAULTS", sizeof(vkpi_table_header)},
        {"FAULT_LOOP_BUDGET", VKPI_FAULT_LOOP_BUDGET},
        {"FAULT_OFFSETS", VKPI_FAULT_OFFSETS},
        {"FAULT_INDEX", VKPI_FAULT_INDEX},
        {"FAULT_CAPACITY", VKPI_FAULT_CAPACITY},
        {"FAULT_COUNT", VKPI_FAULT_COUNT},
    };
    for (size_t i = 0; i < VKPI_LENGTH(constants); i++)
        vkpi_text_print(out, "#define VKP_%s %u\n", constants[i].name, constants[i].value);
    vkpi_text_print(out,
                    "#define VKP_COUNT_IS_SIGNED (uint64_t(1) << %d)\n#define VKP_COUNT_IS_WIDE "
                    "(uint64_t(1) << %d)\n",
                    VKPI_COUNT_IS_SIGNED, VKPI_COUNT_IS_WIDE);
    if (!vkpi_uses_subgroups(profile, needs->workgroup_size))
        vkpi_text_add(out, "#define VKP_SHARED_MEMORY_PATH\n");
}

/* The counts of program/unrolling.glsl, each as its two halves. */
static void append_unrolling(vkpi_text *out) {
    for (uint32_t count = 2; count <= MAX_UNROLLING; count++)
        vkpi_text_print(out,
                        "#define VKP_UNROLL_%u(n, i, s) VKP_UNROLL_%u(n, i, s) "
                        "VKP_UNROLL_%u(n + %u, i, s)\n",
                        count, count / 2, count - count / 2, count / 2);
}

/* Without these, Vulkan may assume that no float is NaN or infinite, and may round towards zero. */
static void append_float_mode(vkpi_text *out, uint32_t widths, const char *name, int capability,
                              int mode) {
    for (uint32_t width = 16; width <= 64; width *= 2) {
        if (widths & width)
            vkpi_text_print(out, "spirv_execution_mode(capabilities = [%d], %d, %u); // %s\n",
                            capability, mode, width, name);
    }
}

static void append_kind(vkpi_text *out, const vkpi_kind *kind, uint32_t number) {
    vkpi_text_print(out, "\n// Kind %u\n", number);
    for (const char *at = kind->text; *at;) {
        size_t length = strcspn(at, VKPI_KIND_MARK);
        vkpi_text_append(out, at, length);
        at += length;
        if (*at) {
            vkpi_text_print(out, "%u", number);
            at++;
        }
    }
}

void vkpi_append_program(vkpi_text *out, const vkpi_profile *profile, const vkpi_kind *const *kinds,
                         uint32_t count) {
    static const char prelude[] = "#include \"program/prelude.glsl\"\n";
    static const char arithmetic[] = "#include \"vkprim/arithmetic.glsl\"\n";
    static const char ending[] = "#include \"program/main.glsl\"\n";
    vkpi_kind_needs needs = greatest_needs(kinds, count);
    uint64_t included = 0;
    vkpi_text_add(out, "#version 460\n");
    append_constants(out, profile, &needs, count);
    append_unrolling(out);
    vkpi_append_template(out, prelude, strlen(prelude), &included);
    append_float_mode(out, profile->preserving_widths, "SignedZeroInfNanPreserve", 4466, 4461);
    append_float_mode(out, profile->rounding_widths, "RoundingModeRTE", 4467, 4462);
    if (needs.arithmetic)
        vkpi_append_template(out, arithmetic, strlen(arithmetic), &included);
    for (uint32_t i = 0; i < count; i++)
        append_kind(out, kinds[i], i);
    vkpi_text_add(out, "\n#line 1 \"main\"\n#define VKP_RUN_KINDS");
    for (uint32_t i = 0; i < count; i++)
        vkpi_text_print(out,
                        " \\\n    case %u: k%u_read_arguments(arguments); k%u_run(group); break;",
                        i, i, i);
    vkpi_text_add(out, "\n\n");
    vkpi_append_template(out, ending, strlen(ending), &included);
}
