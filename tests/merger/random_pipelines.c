/* Seeded random pipelines, whose members fuse and chain, and pass data through temporaries. They
 * must give the reference's values and the bits of separate members, also once updates have changed
 * their sizes or undone a fusion. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    LONGEST = 70000,
    ARRAYS = 7,
    TEMPORARIES = 3, /* the last of the arrays */
    MEMBERS = 12,
    TABLE = 1000
};

/* Vectors or scalars. The reference has stand-ins where a merger has temporaries. */
typedef struct family {
    vkp_view stand_ins[ARRAYS];
    vkp_view temporaries[TEMPORARIES];
    bool is_written[ARRAYS];
    uint32_t latest;
} family;

static struct {
    vkp_type type;
    family vectors, scalars;
    vkp_view table, kept, bit_counts, count;
    bool uses_temporaries;
    uint64_t n;
    bool shifts; /* the member being drawn reads from element 1 on, where it can */
} world;

TWIN(whole_mix, "x * 3u + y + k",
     unsigned_number(bits_at(s->x, 0) * 3 + bits_at(s->operands, 0) + bits_at(s->values, 0)))
TWIN(whole_product, "x * y", unsigned_number(bits_at(s->x, 0) * bits_at(s->operands, 0)))
TWIN(table_index, "x % 1001u", unsigned_number(bits_at(s->x, 0) % (TABLE + 1)))

static void add_neighbours(const vkp_kernel_desc *kernel, uint64_t n) {
    host_view to = host_view_of(kernel->views[0].view);
    host_view from = host_view_of(kernel->views[1].view);
    for (uint64_t i = 0; i < n; i++)
        host_set(&to, i, 0,
                 unsigned_number(host_get(&from, i, 0).bits -
                                 (i > 0 ? host_get(&from, i - 1, 0).bits : 0)));
}

static bool is_whole(void) {
    return world.type == VKP_U32;
}

static vkp_view view_of(const family *f, uint32_t k, uint64_t first) {
    bool is_temporary = world.uses_temporaries && k >= ARRAYS - TEMPORARIES;
    vkp_view all = is_temporary ? f->temporaries[k - (ARRAYS - TEMPORARIES)] : f->stand_ins[k];
    return vkp_view_slice(all, first, f == &world.scalars ? 1 : world.n);
}

static uint32_t draw_source(const family *f) {
    uint32_t k = random_one_in(2) ? f->latest : (uint32_t)random_below(ARRAYS);
    return k < ARRAYS - TEMPORARIES || f->is_written[k] ? k : k - TEMPORARIES;
}

static vkp_view draw_target(family *f, uint32_t avoided, uint32_t also_avoided) {
    do
        f->latest = (uint32_t)random_below(ARRAYS);
    while (f->latest == avoided || f->latest == also_avoided);
    f->is_written[f->latest] = true;
    return view_of(f, f->latest, 0);
}

static member draw_member(void) {
    const uint32_t none = ARRAYS;
    uint32_t x = draw_source(&world.vectors);
    uint32_t y = draw_source(&world.vectors);
    uint32_t k = draw_source(&world.scalars);
    /* Whether it may work in place must not depend on whether it shifts in this round. */
    uint32_t apart = random_one_in(3) ? none : x;
    vkp_view input =
        view_of(&world.vectors, x, world.shifts && apart == x && x < ARRAYS - TEMPORARIES);
    vkp_value value = random_one_in(3) ? (is_whole() ? vkp_u32(7) : vkp_f32(0.5F))
                                       : vkp_value_from(view_of(&world.scalars, k, 0));
    vkp_fusion mix = {.map = is_whole() ? whole_mix() : "0.5 * x + 0.25 * y + sin(k)",
                      .operands = {{"y", view_of(&world.vectors, y, 0)}},
                      .values = {{"k", value}}};
    switch (random_below(is_whole() ? 13 : 10)) {
    case 0:
    case 1:
    case 2:
        return MAP(.input = input, .fusion = mix,
                   .output = draw_target(&world.vectors, apart, none), .count = world.count);
    case 3:
        return KERNEL(.body = twin_kernel("to[i] = from[i]; if (i > 0) to[i] -= from[i - 1];",
                                          add_neighbours),
                      .views = {{"to", draw_target(&world.vectors, x, none), VKP_WRITE},
                                {"from", input, VKP_READ}},
                      .count = world.count);
    case 4:
        return REDUCE(.input = input, .op = random_one_in(2) ? VKP_OP_SUM : VKP_OP_MAX,
                      .output = draw_target(&world.scalars, none, none), .count = world.count);
    case 5:
    case 6:
        return REDUCE(.input = input,
                      .fusion = {.map = is_whole() ? whole_product() : "sin(x) * cos(y)",
                                 .operands = {mix.operands[0]}},
                      .output = draw_target(&world.scalars, none, none), .count = world.count);
    case 7:
        return SCAN(.input = input, .init = value,
                    .output = draw_target(&world.vectors, apart, none),
                    .total = draw_target(&world.scalars, k, none), .count = world.count);
    case 8:
        mix.operands[0].view = view_of(&world.scalars, y = draw_source(&world.scalars), 0);
        return MAP(.input = view_of(&world.scalars, k, 0), .fusion = mix,
                   .output = draw_target(&world.scalars, k, y));
    case 9:
        return SELECT(.input = input, .where = is_whole() ? x_is_odd() : "x > 0",
                      .output = world.kept, .count = world.count,
                      .selected =
                          is_whole() ? draw_target(&world.scalars, none, none) : (vkp_view){0});
    case 10:
        return MAP(.input = input, .fusion.map = table_index(),
                   .output = draw_target(&world.vectors, apart, none), .count = world.count);
    case 11:
        return GATHER(.input = world.table, .indices = input,
                      .output = draw_target(&world.vectors, x, none),
                      .fill = random_one_in(2) ? value : (vkp_value){0}, .count = world.count);
    default:
        return BIT_COUNT(.input = input,
                         .total = vkp_view_slice(world.bit_counts, random_below(2), 1),
                         .count = world.count);
    }
}

/* A seed gives the same members whatever their size. shifting has a bit for each. */
static void draw_pipeline(member *list, uint64_t seed, uint64_t shifting, bool uses_temporaries) {
    random_seed(seed);
    world.uses_temporaries = uses_temporaries;
    world.vectors.latest = world.scalars.latest = 0;
    for (uint32_t k = 0; k < ARRAYS; k++)
        world.vectors.is_written[k] = world.scalars.is_written[k] = false;
    for (uint32_t k = 0; k < MEMBERS; k++) {
        world.shifts = shifting >> k & 1;
        list[k] = draw_member();
    }
}

static void make_family(family *f, uint64_t length, vkp_merger *merger) {
    for (uint32_t k = 0; k < ARRAYS; k++) {
        f->stand_ins[k] =
            random_one_in(5) ? array_anywhere(world.type, length) : array_new(world.type, length);
        if (!is_whole())
            fill_fractions(f->stand_ins[k]);
    }
    for (uint32_t k = 0; k < TEMPORARIES; k++)
        assert_ok(vkp_merger_temporary(merger, world.type, length, &f->temporaries[k]));
}

static void download_family(const family *f, uint32_t first) {
    for (uint32_t k = first; k < ARRAYS; k++)
        array_download(f->stand_ins[k]);
}

/* The mirror gets the reference's results, or for floats those of the separate members. */
static void check_round(vkp_merger *merger, vkp_merger *separate, const member *list) {
    refill(separate, list, MEMBERS);
    if (is_whole()) {
        check_merger(separate, list, MEMBERS);
    } else {
        arrays_upload();
        assert_ok(vkp_merger_run(separate));
        download_family(&world.vectors, 0);
        download_family(&world.scalars, 0);
        array_download(world.kept);
    }
    arrays_rewind();
    assert_runs_with_fault(merger, vkp_merger_fault(separate));
    download_family(&world.vectors, ARRAYS - TEMPORARIES);
    download_family(&world.scalars, ARRAYS - TEMPORARIES);
    arrays_verify("fused");
}

/* Returns the dispatches that were saved. */
static uint32_t check_pipeline(vkp_merger *separate, vkp_type type, uint64_t seed) {
    vkp_merger *merger = test_merger(NULL);
    random_seed(seed);
    world.type = type;
    make_family(&world.vectors, LONGEST + 1, merger);
    make_family(&world.scalars, 1, merger);
    world.table = array_new(VKP_U32, TABLE);
    world.kept = array_new(type, LONGEST);
    world.bit_counts = array_new(or_32_bits(VKP_U64), 2);
    world.count = seed % 4 == 0 ? array_holding(VKP_U32, LONGEST / 3) : (vkp_view){0};
    uint64_t compiled = 0;
    uint32_t saved = 0;
    for (uint64_t round = 0; round < 10; round++) {
        member list[MEMBERS];
        random_seed(100 * seed + round);
        world.n = round % 2 == 0 ? LONGEST - random_below(LONGEST / 2) : 1 + random_size(9000);
        uint64_t shifting = round < 6 ? 0 : random_bits();
        shifting &= round < 6 ? 0 : random_bits(); /* one member in four */
        test_note("with seed %zu, round %zu, %zu elements", (size_t)seed, (size_t)round,
                  (size_t)world.n);
        draw_pipeline(list, seed, shifting, true);
        for (uint32_t k = 0; k < MEMBERS; k++)
            assert_ok(round == 0 ? member_add(merger, list[k]) : member_set(merger, k, list[k]));
        draw_pipeline(list, seed, shifting, false);
        check_round(merger, separate, list);
        saved += merger_info(separate).barriers - merger_info(merger).barriers;
        compiled = round == 0 ? test_compilations() : compiled;
        assert_int_equal(test_compilations(), compiled);
    }
    arrays_release();
    return saved;
}

static void check_pipelines(vkp_type type, uint64_t first_seed) {
    vkp_merger *separate = test_merger(&(vkp_merger_desc){.separate = true});
    uint32_t saved = 0;
    for (uint64_t seed = first_seed; seed < first_seed + (test_is_exhaustive() ? 30 : 2); seed++)
        saved += check_pipeline(separate, type, seed);
    assert_in_range(saved, 20, INT32_MAX);
}

TEST(integers_equal_the_reference) {
    check_pipelines(VKP_U32, 3);
}

TEST(floats_have_the_bits_of_separate_members) {
    check_pipelines(VKP_F32, 101);
}

RUN_TESTS(CASE(integers_equal_the_reference), CASE(floats_have_the_bits_of_separate_members))
