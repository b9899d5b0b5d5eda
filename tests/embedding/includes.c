/* The public GLSL includes in a user's own shader, includes.comp, which glslang compiles once for
 * subgroup operations and once for the shared-memory path. */
#include "support/arrays.h"
#include "support/commands.h"

#include "includes_shared.h"
#include "includes_subgroups.h"

#include <math.h>
#include <stdlib.h>

enum {
    WORKGROUPS = 3,
    CLUSTER = 4
};

typedef struct map {
    uint32_t scale, shift;
} map;

/* As in the shader. */
typedef struct invocation {
    map map;
    uint32_t subgroup, lane;
    map subgroup_all, subgroup_inclusive, subgroup_exclusive, subgroup_total, cluster;
    map workgroup_all, workgroup_inclusive, workgroup_exclusive, workgroup_total;
    map chosen_all, chosen_inclusive;
    uint32_t sum_before, sum;
    int32_t lowest;
    float highest, float_sum;
} invocation;

static bool is_chosen(const invocation *self) {
    return self->map.shift % 2 == 1;
}

/* The maps from first up to end, composed in order. */
static map compose(const invocation *first, const invocation *end, bool only_chosen) {
    map result = {1, 0};
    for (; first < end; first++)
        if (!only_chosen || is_chosen(first))
            result = (map){first->map.scale * result.scale,
                           first->map.scale * result.shift + first->map.shift};
    return result;
}

#define assert_map(got, expected)                                                                  \
    do {                                                                                           \
        map wanted = expected;                                                                     \
        if ((got).scale != wanted.scale || (got).shift != wanted.shift)                            \
            test_fail("%s is wrong in subgroup %u, lane %u", #got, self->subgroup, self->lane);    \
    } while (0)

static void verify_subgroup(const invocation *first, const invocation *end, bool with_gaps) {
    for (const invocation *self = first; self < end; self++) {
        assert_int_equal(self->lane, self - first);
        assert_map(self->subgroup_all, compose(first, end, false));
        assert_map(self->subgroup_total, compose(first, end, false));
        assert_map(self->subgroup_inclusive, compose(first, self + 1, false));
        assert_map(self->subgroup_exclusive, compose(first, self, false));
        const invocation *cluster = self - self->lane % CLUSTER;
        assert_map(self->cluster,
                   compose(cluster, end - cluster < CLUSTER ? end : cluster + CLUSTER, false));
        if (with_gaps && is_chosen(self)) {
            assert_map(self->chosen_all, compose(first, end, true));
            assert_map(self->chosen_inclusive, compose(first, self + 1, true));
        }
    }
}

static void verify_arithmetic(const invocation *first, const invocation *end) {
    uint32_t sum = 0;
    int32_t lowest = INT32_MAX;
    float highest = -INFINITY;
    float float_sum = 0;
    for (const invocation *self = first; self < end; self++) {
        uint32_t word = self->map.shift;
        assert_int_equal(self->sum_before, sum);
        sum += word;
        lowest = (int32_t)word < lowest ? (int32_t)word : lowest;
        highest = fmaxf(highest, -(float)(word >> 24));
        float_sum += (float)(word >> 24);
    }
    for (const invocation *self = first; self < end; self++) {
        assert_int_equal(self->sum, sum);
        assert_int_equal(self->lowest, lowest);
        assert_true(self->highest == highest && self->float_sum == float_sum);
    }
}

static int by_subgroup_and_lane(const void *left, const void *right) {
    const invocation *a = left;
    const invocation *b = right;
    return a->subgroup != b->subgroup ? (int)a->subgroup - (int)b->subgroup
                                      : (int)a->lane - (int)b->lane;
}

static void verify_workgroup(invocation *first, uint32_t size, bool with_gaps) {
    qsort(first, size, sizeof *first, by_subgroup_and_lane);
    const invocation *end = first + size;
    const invocation *subgroup = first;
    for (const invocation *self = first; self < end; self++) {
        if (self + 1 == end || self[1].subgroup != self->subgroup) {
            verify_subgroup(subgroup, self + 1, with_gaps);
            subgroup = self + 1;
        }
        assert_map(self->workgroup_all, compose(first, end, false));
        assert_map(self->workgroup_total, compose(first, end, false));
        assert_map(self->workgroup_inclusive, compose(first, self + 1, false));
        assert_map(self->workgroup_exclusive, compose(first, self, false));
    }
    verify_arithmetic(first, end);
}

static VkPipeline create_pipeline(VkDevice device, VkPipelineLayout pipeline_layout,
                                  const VkShaderModuleCreateInfo *code, uint32_t workgroup_size) {
    VkShaderModule module = VK_NULL_HANDLE;
    assert_vk(vkCreateShaderModule(device, code, NULL, &module));
    VkSpecializationInfo size = {1, &(VkSpecializationMapEntry){.size = sizeof workgroup_size},
                                 sizeof workgroup_size, &workgroup_size};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, module, "main", &size},
        .layout = pipeline_layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    assert_vk(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(device, module, NULL);
    return pipeline;
}

static void dispatch(const VkShaderModuleCreateInfo *code, uint32_t size, vkp_view invocations) {
    commands c = commands_create(vkp_context_handles(test_context()));
    uint64_t address = invocations.base + invocations.offset;
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof address};
    VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .pushConstantRangeCount = 1, &range};
    VkPipelineLayout pipeline_layout = VK_NULL_HANDLE;
    assert_vk(vkCreatePipelineLayout(c.device, &info, NULL, &pipeline_layout));
    VkPipeline pipeline = create_pipeline(c.device, pipeline_layout, code, size);

    commands_begin(&c);
    vkCmdBindPipeline(c.buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdPushConstants(c.buffer, pipeline_layout, range.stageFlags, 0, range.size, &address);
    vkCmdDispatch(c.buffer, WORKGROUPS, 1, 1);
    commands_end(&c);
    commands_run(&c);
    vkDestroyPipeline(c.device, pipeline, NULL);
    vkDestroyPipelineLayout(c.device, pipeline_layout, NULL);
    commands_destroy(&c);
}

static void check_shader(const uint32_t *words, size_t bytes, bool with_gaps) {
    VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes,
                                     .pCode = words};
    /* Less than a subgroup, a partly filled last one, and on a CPU more subgroups than lanes. */
    const uint32_t sizes[] = {3, 67, 128};
    for (size_t k = 0; k < LENGTH(sizes); k++) {
        test_note("workgroups of %u", sizes[k]);
        vkp_view view = array_new(VKP_BYTES(sizeof(invocation)), WORKGROUPS * sizes[k]);
        invocation *all = (invocation *)(void *)host_view_of(view).data;
        for (uint64_t i = 0; i < view.count; i++)
            all[i].map.scale |= 1; /* products of even numbers would soon be 0 */
        arrays_upload();
        dispatch(&code, sizes[k], view);
        array_download(view);
        for (size_t group = 0; group < WORKGROUPS; group++)
            verify_workgroup(all + group * sizes[k], sizes[k], with_gaps);
    }
}

TEST(with_subgroup_operations) {
    check_shader(includes_subgroups, sizeof includes_subgroups, true);
}

TEST(through_shared_memory) {
    check_shader(includes_shared, sizeof includes_shared, false);
}

RUN_TESTS(CASE(with_subgroup_operations), CASE(through_shared_memory))
