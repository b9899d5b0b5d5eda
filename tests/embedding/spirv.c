/* Every module that reaches vkCreateShaderModule passes SPIRV-Tools' validator for Vulkan 1.2,
 * with none of the relaxations that a device's features would allow. Nothing is run. */
#include "fixtures/workload.h"
#include "support/vulkan_spy.h"

#include <spirv-tools/libspirv.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_uint valid_modules;

static bool is_valid(const uint32_t *code, size_t words) {
    spv_context validator = spvContextCreate(SPV_ENV_VULKAN_1_2);
    spv_diagnostic diagnostic = NULL;
    bool valid = spvValidateBinary(validator, code, words, &diagnostic) == SPV_SUCCESS;
    if (!valid)
        fprintf(stderr, "%s\n", diagnostic->error);
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(validator);
    return valid;
}

static VKAPI_ATTR VkResult VKAPI_CALL validate(VkDevice device,
                                               const VkShaderModuleCreateInfo *info,
                                               const VkAllocationCallbacks *callbacks,
                                               VkShaderModule *module) {
    (void)device, (void)callbacks, (void)module;
    valid_modules += is_valid(info->pCode, info->codeSize / sizeof *info->pCode);
    return VK_SUCCESS;
}

/* What the workload lacks: floats, vectors, structs, users' operators and the rarer paths. */
static void add_variety(vkp_merger *merger) {
    enum {
        SIZE = 70001
    };
    const vkp_type point = VKP_VECTOR(VKP_F32, 3);
    vkp_view floats = array_new(VKP_F32, SIZE);
    vkp_view indices = array_new(VKP_U32, SIZE);
    member members[] = {
        REDUCE(.input = array_new(VKP_F16, SIZE), .output = array_new(VKP_F64, 1)),
        REDUCE(.input = array_new(point, SIZE), .op = VKP_OP_MIN, .output = array_new(point, 1)),
        REDUCE(.input = floats, .fusion.map = "Acc(1, x)",
               .accumulator = {.fields = {{"n", VKP_U64}, {"sum", VKP_F32}},
                               .finish = "a.sum / float(a.n)"},
               .custom = {.combine = "Acc(a.n + b.n, a.sum + b.sum)", .identity = "Acc(0, 0)"},
               .output = array_new(VKP_F32, 1)),
        ACCUMULATE(.input = floats, .init = vkp_i32(600), .step = "a / b",
                   .output = array_new(VKP_I32, 1)),
        SCAN(.input = floats, .exclusive = true, .output = array_new(VKP_F32, SIZE)),
        SELECT(.input = floats, .where = "x > 0.0", .positions = array_new(VKP_U64, SIZE)),
        GATHER(.input = floats, .indices = indices, .output = array_new(VKP_F32, SIZE)),
        SCATTER(.input = floats, .indices = indices, .unique = true,
                .output = array_new(VKP_F32, SIZE)),
        SORT(.keys = array_new(VKP_F64, 100), .descending = true,
             .output = array_new(VKP_F64, 100)),
        KERNEL(.per_workgroup = true, .size = 1, .shared_words = 1,
               .views = {{"sums", array_new(VKP_F32, 1), VKP_WRITE}},
               .body = "if (lane == 0) vkp_shared[0] = 1;\n"
                       "barrier();\n"
                       "sums[i] = vkp_workgroup_sum(float(vkp_shared[0]));")};
    for (size_t k = 0; k < LENGTH(members); k++)
        assert_ok(member_add(merger, members[k]));
}

static void validate_modules(uint32_t tuning, vkp_type type) {
    test_note("tuning %u, %s", tuning, vkp_type_name(type));
    vkp_context_desc desc = test_context_desc();
    desc.validate = false; /* the layer would only repeat the work */
    desc.options.tuning = tuning;
    vkp_context *context = NULL;
    assert_ok(vkp_context_create(&desc, &context));
    test_use_context(context);
    valid_modules = 0;
    spy_reset();
    spy_observe("vkCreateShaderModule", (PFN_vkVoidFunction)validate);

    /* A shader for each kind is far quicker to build, and the code that merges them is the same. */
    bool separate = tuning != 0 && !test_is_exhaustive();
    vkp_merger *merger = test_merger(&(vkp_merger_desc){.separate = separate});
    workload_add(workload_create((workload_desc){.size = 70001, .type = type}), merger);
    add_variety(merger);
    assert_ok(vkp_merger_build(merger));
    assert_true(valid_modules > 0);
    assert_int_equal(valid_modules, spy_calls("vkCreateShaderModule"));
    test_use_context(NULL);
    vkp_context_destroy(context);
}

enum {
    ALL_TUNINGS = 2 * VKP_TUNING_SMALL_WINDOWS - 1
};

TEST(default_modules_are_valid) {
    validate_modules(0, VKP_I64);
}

TEST(gpu_modules_are_valid) {
    validate_modules(VKP_TUNING_GPU_POLICY | VKP_TUNING_SMALL_WINDOWS, VKP_U32);
}

TEST(modules_are_valid_under_the_other_tunings) {
    validate_modules(ALL_TUNINGS, VKP_I16);
    for (uint32_t tuning = 1; test_is_exhaustive() && tuning <= ALL_TUNINGS; tuning++)
        validate_modules(tuning, VKP_I8 + tuning % (VKP_U64 - VKP_I8 + 1));
}

RUN_TESTS(CASE(default_modules_are_valid), CASE(gpu_modules_are_valid),
          CASE(modules_are_valid_under_the_other_tunings))
