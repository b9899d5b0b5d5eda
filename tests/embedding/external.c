/* The application's own commands as members. The validation layer sees the hazards between their
 * transfers, but none through a shader's addresses, so the barriers are also read directly. */
#include "merger/plans.h"
#include "support/commands.h"
#include "support/vulkan_spy.h"

enum {
    WORDS = 1001,
    BYTES = 4 * WORDS,
    LARGEST_OFFSET_ALIGNMENT = 256 /* that Vulkan lets a device ask of a descriptor */
};

/* A letter for each command: a Barrier that covers transfers and shaders, a Pipeline, a Dispatch,
 * and the application's fill and copy. */
static char letters[64];

static void note(char letter) {
    size_t length = strlen(letters);
    if (length + 1 < sizeof letters)
        letters[length] = letter;
}

static VKAPI_ATTR void VKAPI_CALL note_barrier(VkCommandBuffer buffer, VkPipelineStageFlags from,
                                               VkPipelineStageFlags to, VkDependencyFlags flags,
                                               uint32_t count, const VkMemoryBarrier *barriers,
                                               uint32_t buffer_count,
                                               const VkBufferMemoryBarrier *buffers,
                                               uint32_t image_count,
                                               const VkImageMemoryBarrier *images) {
    (void)buffer, (void)flags, (void)buffer_count, (void)buffers, (void)image_count, (void)images;
    bool covers_transfers = (from & to & VK_PIPELINE_STAGE_TRANSFER_BIT) &&
                            (from & to & VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT) && count == 1 &&
                            (barriers->srcAccessMask & VK_ACCESS_MEMORY_WRITE_BIT) &&
                            (barriers->dstAccessMask & VK_ACCESS_MEMORY_READ_BIT) &&
                            (barriers->dstAccessMask & VK_ACCESS_MEMORY_WRITE_BIT);
    if (covers_transfers)
        note('B');
}

static VKAPI_ATTR void VKAPI_CALL note_pipeline(VkCommandBuffer buffer, VkPipelineBindPoint point,
                                                VkPipeline pipeline) {
    (void)buffer, (void)point, (void)pipeline;
    note('P');
}

static VKAPI_ATTR void VKAPI_CALL note_dispatch(VkCommandBuffer buffer, uint32_t x, uint32_t y,
                                                uint32_t z) {
    (void)buffer, (void)x, (void)y, (void)z;
    note('D');
}

/* Records the merger into a command buffer of its own and runs that. Returns the letters. */
static const char *run_recorded(vkp_merger *merger) {
    assert_ok(vkp_merger_build(merger));
    commands c = commands_create(vkp_context_handles(test_context()));
    memset(letters, 0, sizeof letters);
    spy_observe("vkCmdPipelineBarrier", (PFN_vkVoidFunction)note_barrier);
    spy_observe("vkCmdBindPipeline", (PFN_vkVoidFunction)note_pipeline);
    spy_observe("vkCmdDispatch", (PFN_vkVoidFunction)note_dispatch);
    vkp_ticket ticket = commands_record(&c, merger);
    spy_remove_observers();
    commands_run(&c);
    commands_destroy(&c);
    vkp_merger_retire(merger, ticket);
    return letters;
}

static void record_fill(void *word, VkCommandBuffer buffer, const vkp_external_place *places) {
    note('f');
    vkCmdFillBuffer(buffer, places[0].buffer, places[0].offset, BYTES, *(const uint32_t *)word);
}

/* Of a temporary. */
static vkp_external_desc fill(vkp_view target, uint32_t *word) {
    return (vkp_external_desc){
        record_fill, word, {{target, VKP_WRITE}}, VK_PIPELINE_STAGE_TRANSFER_BIT, "fill"};
}

static void record_copy(void *own, VkCommandBuffer buffer, const vkp_external_place *places) {
    note('c');
    VkBufferCopy region = {places[0].offset, places[1].offset, BYTES};
    vkCmdCopyBuffer(buffer, places[0].buffer, own ? vkp_buffer_handle(own) : places[1].buffer, 1,
                    &region);
}

/* From a temporary to another, or to the start of the application's own buffer. */
static vkp_external_desc copy(vkp_view source, vkp_view target, vkp_buffer *own) {
    return (vkp_external_desc){record_copy,
                               own,
                               {{source, VKP_READ}, {target, VKP_WRITE}},
                               VK_PIPELINE_STAGE_TRANSFER_BIT,
                               "copy"};
}

static void add(vkp_merger *merger, vkp_external_desc desc) {
    assert_ok(vkp_merger_add_external(merger, &desc));
}

static vkp_buffer *new_buffer(void) {
    vkp_buffer *buffer;
    assert_ok(vkp_buffer_create(test_context(), &(vkp_buffer_desc){.size = BYTES}, &buffer));
    return buffer;
}

static void assert_all_words(const vkp_buffer *buffer, uint32_t expected) {
    uint32_t words[WORDS];
    assert_ok(vkp_buffer_download(buffer, 0, words, sizeof words));
    for (size_t i = 0; i < WORDS; i++)
        assert_int_equal(words[i], expected);
}

TEST(transfers_and_shaders_run_in_order_with_barriers_between) {
    vkp_merger *merger = test_merger(NULL);
    vkp_buffer *result = new_buffer();
    vkp_view t = vkp_view_slice(temporary_of(merger, VKP_U32, WORDS + 3), 3, WORDS);
    vkp_view u = temporary_of(merger, VKP_U32, WORDS);
    uint32_t word = 40;
    add(merger, fill(t, &word));
    assert_ok(member_add(merger, increment(t, t)));
    add(merger, copy(t, u, NULL));
    assert_ok(member_add(merger, increment(u, t)));
    add(merger, copy(t, vkp_buffer_view(result, VKP_U32), result));
    assert_string_equal(run_recorded(merger), "BfBPDBcBPDBcB");
    assert_all_words(result, 42);
    assert_dispatches(merger, 2);
    assert_explains(merger, "the application's commands: member 2 (external \"copy\")");
    assert_explains(merger, "member 1 (map) depends on member 0 (external \"fill\")");

    /* The callback may record something else each time. */
    for (word = 50; word < 52; word++) {
        assert_ok(vkp_merger_run(merger));
        assert_all_words(result, word + 2);
    }
    vkp_buffer_destroy(result);
}

TEST(only_transfers_that_depend_on_each_other_get_a_barrier) {
    vkp_merger *merger = test_merger(NULL);
    vkp_buffer *results[] = {new_buffer(), new_buffer()};
    vkp_view t = temporary_of(merger, VKP_U32, WORDS);
    vkp_view u = temporary_of(merger, VKP_U32, WORDS);
    uint32_t words[] = {1, 2, 3};
    add(merger, fill(t, &words[0]));
    add(merger, copy(t, vkp_buffer_view(results[0], VKP_U32), results[0]));
    add(merger, fill(t, &words[1]));
    add(merger, fill(u, &words[2]));
    add(merger, copy(u, vkp_buffer_view(results[1], VKP_U32), results[1]));
    assert_string_equal(run_recorded(merger), "BffBccBfB");
    assert_all_words(results[0], 1);
    assert_all_words(results[1], 3);
    vkp_buffer_destroy(results[0]);
    vkp_buffer_destroy(results[1]);
}

TEST(set_external_changes_the_commands_and_their_order) {
    vkp_merger *merger = test_merger(NULL);
    vkp_buffer *result = new_buffer();
    vkp_view t = temporary_of(merger, VKP_U32, WORDS);
    vkp_view u = temporary_of(merger, VKP_U32, WORDS);
    uint32_t words[] = {1, 2, 3};
    add(merger, fill(t, &words[0]));
    add(merger, fill(u, &words[1]));
    add(merger, copy(t, vkp_buffer_view(result, VKP_U32), result));
    assert_string_equal(run_recorded(merger), "BffBcB");
    assert_all_words(result, 1);

    const vkp_external_desc later[] = {fill(t, &words[1]), fill(t, &words[2])};
    for (size_t k = 0; k < LENGTH(later); k++) {
        assert_ok(vkp_merger_set_external(merger, 1, &later[k]));
        assert_string_equal(run_recorded(merger), "BfBfBcB");
        assert_all_words(result, words[k + 1]);
    }
    assert_ok(member_set(merger, 1, increment(t, t)));
    assert_string_equal(run_recorded(merger), "BfBPDBcB");
    assert_all_words(result, 2);
    vkp_buffer_destroy(result);
}

static void keep_places(void *kept, VkCommandBuffer buffer, const vkp_external_place *places) {
    (void)buffer;
    memcpy(kept, places, 2 * sizeof *places);
}

static vkp_external_desc observer(vkp_view first, vkp_view second, vkp_external_place *kept) {
    return (vkp_external_desc){keep_places, kept,
                               .views = {{first, VKP_WRITE}, {second, VKP_WRITE}}};
}

TEST(only_a_temporary_in_the_mergers_own_scratch_has_a_buffer) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view own = vkp_view_slice(array_new(VKP_U32, 10), 2, 5);
    vkp_external_place places[2];
    add(merger, observer(own, vkp_view_slice(temporary_of(merger, VKP_U32, 10), 3, 7), places));
    assert_ok(vkp_merger_run(merger));
    assert_int_equal(places[0].address, own.base + 8);
    assert_true(places[0].buffer == VK_NULL_HANDLE && places[0].offset == 0);
    assert_int_equal(places[1].offset, 12);
    assert_int_equal(vkp_view_of_vk_buffer(test_context(), places[1].buffer, 40, VKP_U32).base + 12,
                     places[1].address);

    vkp_view scratch = use_dirty_scratch(merger);
    assert_ok(vkp_merger_run(merger));
    assert_int_equal(places[1].address, scratch.base + 12);
    assert_true(places[1].buffer == VK_NULL_HANDLE && places[1].offset == 0);
}

TEST(a_small_temporary_can_be_bound_as_a_storage_buffer) {
    vkp_merger *merger = test_merger(NULL);
    vkp_external_place places[2];
    vkp_view first = temporary_of(merger, VKP_U32, 3);
    add(merger, observer(first, temporary_of(merger, VKP_U32, 3), places));
    assert_ok(vkp_merger_run(merger));
    assert_int_not_equal(places[0].offset, places[1].offset);
    assert_int_equal((places[0].offset | places[1].offset) % LARGEST_OFFSET_ALIGNMENT, 0);
}

TEST(the_commands_can_run_alone_with_views_that_overlap) {
    vkp_view records = array_new(VKP_BYTES(7), 10);
    vkp_external_place places[2] = {{0}};
    vkp_external_desc desc = observer(records, vkp_view_slice(records, 1, 2), places);
    assert_ok(vkp_external(test_context(), &desc));
    assert_int_equal(places[1].address, records.base + 7);
}

TEST(members_neither_fuse_nor_chain_across_the_commands) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view t = unbacked(VKP_U32, FEW);
    assert_ok(member_add(merger, increment(t, t)));
    add(merger, observer(t, (vkp_view){0}, NULL));
    assert_ok(member_add(merger, increment(t, t)));
    assert_dispatches(merger, 2);
    assert_int_equal(merger_info(merger).barriers, 2);
}

TEST(a_result_is_stored_before_the_commands_that_read_it) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    vkp_view x = unbacked(VKP_U32, MANY);
    vkp_view total = unbacked(VKP_U32, 1);
    vkp_merger *merger =
        merger_of(MEMBERS(REDUCE(.input = x, .output = total), shift(x, vkp_value_from(total), x)));
    assert_explains(merger, "folding the partials");
    add(merger, (vkp_external_desc){keep_places, .views = {{total, VKP_READ}}});
    assert_never_explains(merger, "folding the partials");
}

static void assert_external_refused(vkp_external_desc desc, vkp_result code, const char *words) {
    vkp_merger *merger = test_merger(NULL);
    assert_error(vkp_merger_add_external(merger, &desc), code, words);
    assert_int_equal(vkp_merger_member_count(merger), 0);
    assert_error(vkp_external(test_context(), &desc), code, words);
}

TEST(bad_descriptors_are_refused) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view x = unbacked(VKP_U32, FEW);
    const vkp_external_desc good = observer(x, x, NULL);
    vkp_external_desc bad = good;
    bad.record = NULL;
    assert_external_refused(bad, VKP_ERROR_ARGUMENT, "member 0 (external): record is null");
    bad = good;
    bad.stages = VK_PIPELINE_STAGE_HOST_BIT;
    assert_external_refused(bad, VKP_ERROR_ARGUMENT, "stages");
    bad = good;
    bad.views[1].access = (vkp_access)(VKP_READ_WRITE + 1);
    assert_external_refused(bad, VKP_ERROR_ARGUMENT, "view 1 has no valid access");
    assert_external_refused(observer(x, vkp_view_slice(x, 1, FEW), NULL), VKP_ERROR_VIEW, "view 1");
    vkp_view t = temporary_of(merger, VKP_U32, FEW);
    assert_external_refused(observer(x, t, NULL), VKP_ERROR_VIEW, "another merger");
    assert_error(vkp_merger_add_external(merger, NULL), VKP_ERROR_ARGUMENT, "desc");
    assert_error(vkp_merger_set_external(merger, 0, &good), VKP_ERROR_ARGUMENT, "no member 0");

    add(merger, copy(t, x, NULL));
    assert_error(vkp_merger_build(merger), VKP_ERROR_VIEW, "no earlier member writes");
}

RUN_TESTS(CASE(transfers_and_shaders_run_in_order_with_barriers_between),
          CASE(only_transfers_that_depend_on_each_other_get_a_barrier),
          CASE(set_external_changes_the_commands_and_their_order),
          CASE(only_a_temporary_in_the_mergers_own_scratch_has_a_buffer),
          CASE(a_small_temporary_can_be_bound_as_a_storage_buffer),
          CASE(the_commands_can_run_alone_with_views_that_overlap),
          CASE(members_neither_fuse_nor_chain_across_the_commands),
          CASE(a_result_is_stored_before_the_commands_that_read_it),
          CASE(bad_descriptors_are_refused))
