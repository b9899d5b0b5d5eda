/* Users' / and %, which the library rewrites: signed % is C's, and GPUs divide 64 bits in software.
 */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    COUNT = 40000
};

static number mixed_division(const scope *s, uint32_t component) {
    uint64_t a = bits_at(s->x, component);
    uint64_t b = bits_at(&s->operands[0], component);
    if (!vkp_type_is_signed(s->x->at[0].type))
        return unsigned_number(a / b * 3 + a % b * 5);
    return unsigned_number((uint64_t)((int64_t)a / (int64_t)b) * 3 +
                           (uint64_t)((int64_t)a % (int64_t)b) * 5);
}

TWIN(scalar_division, "x / y * 3 + x % y * 5", mixed_division(s, 0))
TWIN(vector_division, "x / y * 3 + 5 * (x % y)", mixed_division(s, 0), mixed_division(s, 1))
TWIN(position_pattern, "1000 + 3 * (i % 251)", whole_number(1000 + 3 * (s->i % 251)))

/* Of every magnitude, and never zero or the least integer. */
static vkp_view operands_of(vkp_type type) {
    vkp_view view = array_new(type, COUNT);
    vkp_type scalar = vkp_type_scalar(type);
    host_view host = host_view_of(view);
    for (uint64_t i = 0; i < COUNT; i++) {
        element e = element_zero(type);
        for (uint32_t c = 0; c < e.length; c++) {
            uint64_t all_ones = 2 * top_bit(scalar) - 1;
            uint64_t bits = random_one_in(8) ? all_ones : random_bits() & all_ones;
            bits >>= random_below(UINT64_C(8) * vkp_type_size(scalar));
            bits = bits % top_bit(scalar) == 0 ? 1 : bits;
            e.at[c] = number_decode(scalar, (random_one_in(4) ? -bits : bits) & all_ones);
        }
        element_store(&e, &host, i);
    }
    return view;
}

static void check_divisions(void) {
    static const vkp_type types[] = {VKP_I32, VKP_I64, VKP_U64, VKP_VECTOR(VKP_I64, 2)};
    for (size_t k = 0; k < LENGTH(types); k++) {
        const char *map =
            vkp_type_components(types[k]) == 1 ? scalar_division() : vector_division();
        program_add(MAP(.input = operands_of(types[k]), .output = array_new(types[k], COUNT),
                        .fusion = {.map = map, .operands = {{"y", operands_of(types[k])}}}));
    }
    program_add(MAP(.output = array_new(VKP_U64, COUNT), .fusion = {.map = position_pattern()}));
    program_check_merged();
}

TEST(quotients_and_remainders_are_those_of_c) {
    check_divisions();
}

TEST(also_as_a_gpu_computes_them) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    check_divisions();
}

RUN_TESTS(CASE(quotients_and_remainders_are_those_of_c), CASE(also_as_a_gpu_computes_them))
