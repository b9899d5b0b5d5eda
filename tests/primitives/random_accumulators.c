/* Random structs of scalars and vectors as accumulators, at random lengths and in random segments.
 */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <stdio.h>

static const char *const NAMES[VKP_MAX_FIELDS] = {"p", "q", "r", "s", "t", "u", "v", "w"};

/* The struct that the twins work on. Each field adds up the elements, or keeps the last one. */
static struct {
    vkp_accumulator accumulator;
    bool keeps_last[VKP_MAX_FIELDS];
    uint32_t field_of_scalar[VKP_MAX_FIELDS];
    uint32_t fields;
    uint32_t scalars;
    uint32_t size;
    char map[512], identity[512], combine[512];
} drawn;

static element build(const scope *s) {
    element e = {.length = drawn.scalars};
    for (uint32_t k = 0; k < e.length; k++)
        e.at[k] = whole_number(number_whole(s->x->at[0]) + k + 1);
    return e;
}

static element nothing(const scope *s) {
    (void)s;
    element e = {.length = drawn.scalars};
    for (uint32_t k = 0; k < e.length; k++)
        e.at[k] = whole_number(0);
    return e;
}

static element combine(const scope *s) {
    element e = *s->a;
    for (uint32_t k = 0; k < e.length; k++) {
        number later = s->b->at[k];
        if (!drawn.keeps_last[drawn.field_of_scalar[k]])
            e.at[k] = number_combine(VKP_OP_SUM, e.at[k], later);
        else if (number_real(later) != 0)
            e.at[k] = later;
    }
    return e;
}

#define APPEND(text, ...)                                                                          \
    (void)snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static void draw_field(uint32_t components, bool commutes) {
    static const struct {
        vkp_type scalar;
        const char *names[2];
    } types[] = {{VKP_F32, {"float", "vec"}},      {VKP_U32, {"uint", "uvec"}},
                 {VKP_I64, {"int64_t", "i64vec"}}, {VKP_F64, {"double", "dvec"}},
                 {VKP_U8, {"uint8_t", "u8vec"}},   {VKP_I16, {"int16_t", "i16vec"}}};
    size_t pick = random_below(LENGTH(types));
    uint32_t field = drawn.fields++;
    const char *name = NAMES[field];
    const char *comma = field > 0 ? ", " : "Acc(";
    char type[16];
    (void)snprintf(type, sizeof type, components > 1 ? "%s%u" : "%s",
                   types[pick].names[components > 1], components);
    drawn.accumulator.fields[field] = (vkp_field){name, VKP_VECTOR(types[pick].scalar, components)};
    drawn.keeps_last[field] = !commutes && components == 1 && random_one_in(2);
    APPEND(drawn.identity, "%s%s(0)", comma, type);
    if (drawn.keeps_last[field])
        APPEND(drawn.combine, "%sb.%s != 0 ? b.%s : a.%s", comma, name, name, name);
    else
        APPEND(drawn.combine, "%sa.%s + b.%s", comma, name, name);
    APPEND(drawn.map, "%s%s(", comma, type);
    for (uint32_t c = 0; c < components; c++) {
        drawn.field_of_scalar[drawn.scalars] = field;
        APPEND(drawn.map, "x + %u%s", ++drawn.scalars, c + 1 < components ? ", " : ")");
    }
}

/* As C lays it out. */
static uint32_t struct_size(uint32_t *alignment) {
    uint32_t size = 0;
    *alignment = 1;
    for (uint32_t f = 0; f < drawn.fields; f++) {
        vkp_type type = drawn.accumulator.fields[f].type;
        uint32_t scalar = vkp_type_size(vkp_type_scalar(type));
        size = ((size + scalar - 1) & ~(scalar - 1)) + vkp_type_size(type);
        *alignment = scalar > *alignment ? scalar : *alignment;
    }
    return (size + *alignment - 1) / *alignment * *alignment;
}

static vkp_operator draw_struct(void) {
    bool commutes = random_one_in(2);
    memset(&drawn, 0, sizeof drawn);
    do {
        uint32_t room = VKP_MAX_FIELDS - drawn.scalars;
        draw_field(1 + (uint32_t)random_below(room < 4 ? room : 4), commutes);
    } while (drawn.scalars < VKP_MAX_FIELDS && !(drawn.fields > 1 && random_one_in(2)));
    APPEND(drawn.map, ")");
    APPEND(drawn.identity, ")");
    APPEND(drawn.combine, ")");
    uint32_t alignment;
    drawn.size = struct_size(&alignment);
    test_note("%s", drawn.map);
    twin(drawn.map, build);
    return (vkp_operator){twin(drawn.combine, combine), twin(drawn.identity, nothing), commutes};
}

TEST(match_the_reference) {
    for (int round = 0; round < (test_is_exhaustive() ? 60 : 8); round++) {
        vkp_operator custom = draw_struct();
        for (int k = 0; k < 40; k++) {
            vkp_view input = fill_between(array_anywhere(VKP_I32, random_size(30000)), 0, 9);
            vkp_fusion fusion = {.map = drawn.map};
            vkp_segments segments = {0};
            uint64_t results = 1;
            if (round % 4 == 1) {
                segments.width = 1 + random_size(5000);
                results = (input.count + segments.width - 1) / segments.width;
            } else if (round % 4 == 2) {
                results = random_size(200);
                segments.offsets = array_of_offsets(VKP_U32, results, input.count);
            }
            if (round % 4 == 3)
                program_add(SCAN(.input = input, .fusion = fusion, .custom = custom,
                                 .accumulator = drawn.accumulator,
                                 .output = array_new(VKP_BYTES(drawn.size), input.count)));
            else
                program_add(REDUCE(.input = input, .fusion = fusion, .custom = custom,
                                   .segments = segments, .accumulator = drawn.accumulator,
                                   .output = array_new(VKP_BYTES(drawn.size), results)));
        }
        program_check_merged();
        arrays_release();
    }
}

TEST(a_vector_field_is_summed_once) {
    const vkp_type point = VKP_VECTOR(VKP_F32, 3);
    for (int commutes = 0; commutes < 2; commutes++) {
        vkp_view sums = array_new(point, 1);
        run_and_download(
            REDUCE(.input = fill_constant(array_new(point, 2049), 1), .fusion.map = "Acc(x, 1)",
                   .accumulator = {.fields = {{"sum", point}, {"n", VKP_U32}}, .finish = "a.sum"},
                   .custom = {"Acc(a.sum + b.sum, a.n + b.n)", "Acc(vec3(0), 0)", commutes},
                   .output = sums),
            sums);
        assert_array(sums, 2049, 2049, 2049);
    }
}

RUN_TESTS(CASE(match_the_reference), CASE(a_vector_field_is_summed_once))
