/* A query with a group-by and a join. A product may have any number of sales and of offers:
 *
 *     SELECT product, revenue, shop
 *     FROM (SELECT product, SUM(amount) AS revenue FROM sales GROUP BY product)
 *     JOIN offers USING (product)
 *
 * The numbers of groups and of result rows stay on the device, so it takes one run. */
#include "example.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PRODUCTS = 5000,
    SALES = 30000,
    OFFERS = 8000
};

/* Two columns, of which the first is a product. */
typedef struct table {
    vkp_view products;
    vkp_view values;
} table;

typedef struct result_row {
    uint32_t product, revenue, shop;
} result_row;

static table add_sorting(vkp_merger *merger, table unsorted) {
    table sorted = {temporary(merger, VKP_U32, unsorted.products.count),
                    temporary(merger, VKP_U32, unsorted.values.count)};
    vkp_sort_desc by_product = {.keys = unsorted.products,
                                .values = unsorted.values,
                                .output = sorted.products,
                                .output_values = sorted.values};
    check(vkp_merger_add_sort(merger, &by_product));
    return sorted;
}

/* Returns each product's sum. group_count receives how many there are. */
static table add_group_by(vkp_merger *merger, table sorted, vkp_view group_count) {
    table groups = {temporary(merger, VKP_U32, PRODUCTS), temporary(merger, VKP_U32, PRODUCTS)};
    vkp_view offsets = temporary(merger, VKP_U32, PRODUCTS + 1);

    vkp_runs_desc find_groups = {.keys = sorted.products,
                                 .output = groups.products,
                                 .offsets = offsets,
                                 .found = group_count};
    check(vkp_merger_add_runs(merger, &find_groups));

    vkp_reduce_desc add_up = {.input = sorted.values,
                              .segments = {.offsets = offsets, .count = group_count},
                              .output = groups.values};
    check(vkp_merger_add_reduce(merger, &add_up));
    return groups;
}

/* Writes a row for each pair with equal products. Only right need be sorted. */
static void add_join(vkp_merger *merger, table left, vkp_view left_count, table right,
                     vkp_view rows, vkp_view row_count) {
    vkp_view firsts = temporary(merger, VKP_U32, left.products.count);
    vkp_view ends = temporary(merger, VKP_U32, left.products.count);
    vkp_view matches = temporary(merger, VKP_U32, left.products.count);
    vkp_view sources = temporary(merger, VKP_U32, rows.count);
    vkp_view ranks = temporary(merger, VKP_U32, rows.count);

    vkp_search_desc find_matches = {.keys = right.products,
                                    .input = left.products,
                                    .count = left_count,
                                    .lower = firsts,
                                    .upper = ends};
    check(vkp_merger_add_search(merger, &find_matches));

    vkp_map_desc count_matches = {.input = ends,
                                  .fusion = {.map = "x - first", .operands = {{"first", firsts}}},
                                  .count = left_count,
                                  .output = matches};
    check(vkp_merger_add_map(merger, &count_matches));

    vkp_expand_desc pair_up = {.counts = matches,
                               .count = left_count,
                               .sources = sources,
                               .ranks = ranks,
                               .written = row_count};
    check(vkp_merger_add_expand(merger, &pair_up));

    vkp_kernel_desc write_rows = {
        .views = {{"rows", rows, VKP_WRITE},
                  {"sources", sources, VKP_READ},
                  {"ranks", ranks, VKP_READ},
                  {"firsts", firsts, VKP_READ},
                  {"products", left.products, VKP_READ},
                  {"left", left.values, VKP_READ},
                  {"right", right.values, VKP_READ}},
        .count = row_count,
        .body = "uint s = sources[i];\n"
                "rows[i] = uvec3(products[s], left[s], right[firsts[s] + ranks[i]]);"};
    check(vkp_merger_add_kernel(merger, &write_rows));
}

/* All that the query reads and writes. Each offer joins at most one group. */
typedef struct state {
    uint32_t sold_products[SALES], amounts[SALES];
    uint32_t offered_products[OFFERS], shops[OFFERS];
    result_row rows[OFFERS];
    uint32_t row_count;
} state;

static void add_query(vkp_merger *merger, const vkp_buffer *buffer) {
    table sales = {FIELD(buffer, sold_products, VKP_U32), FIELD(buffer, amounts, VKP_U32)};
    table offers = {FIELD(buffer, offered_products, VKP_U32), FIELD(buffer, shops, VKP_U32)};
    vkp_view rows = FIELD(buffer, rows, VKP_VECTOR(VKP_U32, 3));
    vkp_view row_count = FIELD(buffer, row_count, VKP_U32);
    vkp_view group_count = temporary(merger, VKP_U32, 1);
    table revenues = add_group_by(merger, add_sorting(merger, sales), group_count);
    add_join(merger, revenues, group_count, add_sorting(merger, offers), rows, row_count);
}

/* The same query in plain C. Sorting is stable, so a product's offers keep their order. */
static void verify(const state *db) {
    uint32_t revenues[PRODUCTS] = {0}, count = 0;
    for (int sale = 0; sale < SALES; sale++)
        revenues[db->sold_products[sale]] += db->amounts[sale];
    for (uint32_t product = 0; product < PRODUCTS; product++) {
        for (int offer = 0; revenues[product] > 0 && offer < OFFERS; offer++) {
            if (db->offered_products[offer] != product)
                continue;
            result_row row = db->rows[count++];
            require(row.product == product && row.revenue == revenues[product] &&
                        row.shop == db->shops[offer],
                    "a row is wrong");
        }
    }
    require(db->row_count == count, "the number of rows is wrong");
}

/* Low numbers are common, and many high ones never come. */
static uint32_t random_product(void) {
    return random_below(1 + random_below(1 + random_below(PRODUCTS)));
}

int main(void) {
    state *db = allocate(1, sizeof *db);
    for (int sale = 0; sale < SALES; sale++) {
        db->sold_products[sale] = random_product();
        db->amounts[sale] = 1 + random_below(1000);
    }
    for (int offer = 0; offer < OFFERS; offer++) {
        db->offered_products[offer] = random_product();
        db->shops[offer] = random_below(100);
    }

    vkp_context *context = NULL;
    check(vkp_context_create(NULL, &context));
    vkp_buffer *buffer = create_buffer(context, db, sizeof *db);
    vkp_merger *merger = NULL;
    check(vkp_merger_create(context, NULL, &merger));
    add_query(merger, buffer);
    check(vkp_merger_run(merger));
    check(vkp_buffer_download(buffer, 0, db, sizeof *db));

    verify(db);
    printf("%s: %d sales and %d offers gave %u rows in %u members\n",
           vkp_context_device(context)->name, SALES, OFFERS, db->row_count,
           vkp_merger_member_count(merger));

    vkp_merger_destroy(merger);
    vkp_buffer_destroy(buffer);
    vkp_context_destroy(context);
    free(db);
    return EXIT_SUCCESS;
}
