#include "cases.h"

/* Enough for every pass of a primitive. */
enum {
    LENGTH = 1 << 24
};

/* Nothing runs, so no memory need be there. It overlaps no earlier view. */
static vkp_view unbacked(vkp_type type, uint64_t count) {
    static uint64_t address;
    address += 4 * LENGTH;
    return vkp_view_at(address, type, count);
}

static vkp_view array(vkp_type type) {
    return unbacked(type, LENGTH);
}

static vkp_result reduce(vkp_merger *merger) {
    return vkp_merger_add_reduce(
        merger, &(vkp_reduce_desc){.input = array(VKP_F32), .output = unbacked(VKP_F32, 1)});
}

static vkp_result argmax(vkp_merger *merger) {
    return vkp_merger_add_reduce(merger, &(vkp_reduce_desc){.input = array(VKP_F32),
                                                            .op = VKP_OP_ARGMAX,
                                                            .output = unbacked(VKP_F32, 1),
                                                            .positions = unbacked(VKP_U32, 1)});
}

static vkp_result segments(vkp_merger *merger) {
    return vkp_merger_add_reduce(merger,
                                 &(vkp_reduce_desc){.input = array(VKP_F32),
                                                    .segments.offsets = unbacked(VKP_U32, 1001),
                                                    .output = unbacked(VKP_F32, 1000)});
}

static vkp_result accumulate(vkp_merger *merger) {
    return vkp_merger_add_accumulate(merger,
                                     &(vkp_accumulate_desc){.input = unbacked(VKP_F32, 1 << 20),
                                                            .init = vkp_f32(0),
                                                            .output = unbacked(VKP_F32, 1)});
}

static vkp_result bit_count(vkp_merger *merger) {
    return vkp_merger_add_bit_count(
        merger, &(vkp_bit_count_desc){.input = array(VKP_U32), .total = unbacked(VKP_U64, 1)});
}

static vkp_result gather(vkp_merger *merger) {
    return vkp_merger_add_gather(merger, &(vkp_gather_desc){.input = array(VKP_U32),
                                                            .indices = array(VKP_U32),
                                                            .output = array(VKP_U32)});
}

static vkp_result map(vkp_merger *merger) {
    return vkp_merger_add_map(merger, &(vkp_map_desc){.input = array(VKP_F32),
                                                      .fusion.map = "2.0 * x + 1.0",
                                                      .output = array(VKP_F32)});
}

static vkp_result kernel(vkp_merger *merger) {
    return vkp_merger_add_kernel(
        merger, &(vkp_kernel_desc){.body = "y[i] += 2.0 * x[i];",
                                   .views = {{"x", array(VKP_F32), VKP_READ},
                                             {"y", array(VKP_F32), VKP_READ_WRITE}}});
}

static vkp_result scan_integers(vkp_merger *merger) {
    return vkp_merger_add_scan(merger,
                               &(vkp_scan_desc){.input = array(VKP_U32), .output = array(VKP_U32)});
}

static vkp_result scan_floats(vkp_merger *merger) {
    return vkp_merger_add_scan(merger,
                               &(vkp_scan_desc){.input = array(VKP_F32), .output = array(VKP_F32)});
}

static vkp_result select_positive(vkp_merger *merger) {
    return vkp_merger_add_select(merger, &(vkp_select_desc){.input = array(VKP_F32),
                                                            .where = "x > 0.0",
                                                            .output = array(VKP_F32),
                                                            .selected = unbacked(VKP_U32, 1)});
}

static vkp_result scatter(vkp_merger *merger) {
    return vkp_merger_add_scatter(merger, &(vkp_scatter_desc){.input = array(VKP_U32),
                                                              .indices = array(VKP_U32),
                                                              .output = array(VKP_U32)});
}

static vkp_result histogram(vkp_merger *merger) {
    return vkp_merger_add_scatter(merger, &(vkp_scatter_desc){.indices = array(VKP_U32),
                                                              .fusion.map = "1",
                                                              .op = VKP_OP_SUM,
                                                              .output = unbacked(VKP_U32, 256)});
}

static vkp_result sort_keys(vkp_merger *merger) {
    return vkp_merger_add_sort(merger,
                               &(vkp_sort_desc){.keys = array(VKP_U32), .output = array(VKP_U32)});
}

static vkp_result sort_pairs(vkp_merger *merger) {
    return vkp_merger_add_sort(merger, &(vkp_sort_desc){.keys = array(VKP_F32),
                                                        .output = array(VKP_F32),
                                                        .values = array(VKP_U32),
                                                        .output_values = array(VKP_U32)});
}

static vkp_result short_rows(vkp_merger *merger) {
    return vkp_merger_add_reduce(
        merger,
        &(vkp_reduce_desc){.input = array(VKP_F32), .segments.width = 3, .output = array(VKP_F32)});
}

static vkp_result columns(vkp_merger *merger) {
    return vkp_merger_add_reduce(merger,
                                 &(vkp_reduce_desc){.input = array(VKP_F32),
                                                    .segments = {.width = 1000, .columns = true},
                                                    .output = unbacked(VKP_F32, 1000)});
}

static vkp_result scan_rows(vkp_merger *merger) {
    return vkp_merger_add_scan(merger, &(vkp_scan_desc){.input = array(VKP_F32),
                                                        .segments.width = 1000,
                                                        .output = array(VKP_F32)});
}

static vkp_result scan_offsets(vkp_merger *merger) {
    return vkp_merger_add_scan(merger, &(vkp_scan_desc){.input = array(VKP_F32),
                                                        .segments.offsets = unbacked(VKP_U32, 1001),
                                                        .output = array(VKP_F32)});
}

static vkp_result scatter_floats(vkp_merger *merger) {
    return vkp_merger_add_scatter(merger,
                                  &(vkp_scatter_desc){.input = array(VKP_F32),
                                                      .indices = array(VKP_U32),
                                                      .op = VKP_OP_SUM,
                                                      .output = unbacked(VKP_F32, 1 << 16)});
}

static vkp_result sort_rows(vkp_merger *merger) {
    return vkp_merger_add_sort(
        merger,
        &(vkp_sort_desc){.keys = array(VKP_F32), .segments.width = 1000, .output = array(VKP_F32)});
}

static vkp_result sort_offsets(vkp_merger *merger) {
    return vkp_merger_add_sort(merger, &(vkp_sort_desc){.keys = array(VKP_F32),
                                                        .segments.offsets = unbacked(VKP_U32, 1001),
                                                        .output = array(VKP_F32),
                                                        .positions = array(VKP_U32)});
}

static vkp_result top_k(vkp_merger *merger) {
    return vkp_merger_add_top_k(merger, &(vkp_top_k_desc){.keys = array(VKP_F32),
                                                          .k = 1000,
                                                          .output = unbacked(VKP_F32, 1000),
                                                          .positions = unbacked(VKP_U32, 1000)});
}

static vkp_result top_k_rows(vkp_merger *merger) {
    return vkp_merger_add_top_k(merger,
                                &(vkp_top_k_desc){.keys = array(VKP_F32),
                                                  .segments.width = LENGTH / 128,
                                                  .k = 40,
                                                  .positions = unbacked(VKP_U32, 128 * 40)});
}

static vkp_result search(vkp_merger *merger) {
    return vkp_merger_add_search(merger, &(vkp_search_desc){.keys = array(VKP_U32),
                                                            .input = array(VKP_U32),
                                                            .lower = array(VKP_U32),
                                                            .upper = array(VKP_U32)});
}

static vkp_result runs(vkp_merger *merger) {
    return vkp_merger_add_runs(merger, &(vkp_runs_desc){.keys = array(VKP_U32),
                                                        .output = array(VKP_U32),
                                                        .lengths = array(VKP_U32),
                                                        .offsets = array(VKP_U32),
                                                        .found = unbacked(VKP_U32, 1)});
}

static vkp_result expand(vkp_merger *merger) {
    return vkp_merger_add_expand(merger, &(vkp_expand_desc){.input = array(VKP_U32),
                                                            .counts = array(VKP_U32),
                                                            .output = array(VKP_U32),
                                                            .sources = array(VKP_U32),
                                                            .ranks = array(VKP_U32),
                                                            .written = unbacked(VKP_U32, 1)});
}

static vkp_result eight_primitives(vkp_merger *merger) {
    static vkp_result (*const members[])(vkp_merger *) = {
        reduce, accumulate, bit_count, gather, scan_floats, select_positive, scatter, sort_keys};
    vkp_result result = VKP_OK;
    for (size_t i = 0; result == VKP_OK && i < sizeof members / sizeof members[0]; i++)
        result = members[i](merger);
    return result;
}

const compiler_case COMPILER_CASES[] = {
    {"reduce", reduce, false},
    {"argmax", argmax, false},
    {"segments", segments, false},
    {"accumulate", accumulate, false},
    {"bit-count", bit_count, false},
    {"gather", gather, false},
    {"map", map, false},
    {"kernel", kernel, false},
    {"scan-u32", scan_integers, false},
    {"scan-f32", scan_floats, false},
    {"select", select_positive, false},
    {"scatter", scatter, false},
    {"histogram", histogram, false},
    {"sort-keys", sort_keys, false},
    {"sort-pairs", sort_pairs, false},
    {"short-rows", short_rows, false},
    {"columns", columns, false},
    {"scan-rows", scan_rows, false},
    {"scan-offsets", scan_offsets, false},
    {"scatter-f32", scatter_floats, false},
    {"sort-rows", sort_rows, false},
    {"sort-offsets", sort_offsets, false},
    {"top-k", top_k, false},
    {"top-k-rows", top_k_rows, false},
    {"search", search, false},
    {"runs", runs, false},
    {"expand", expand, false},
    {"merger", eight_primitives, true},
    {NULL, NULL, false},
};
