#include "support/samples.h"

#include "support/harness.h"
#include "support/random.h"
#include "support/reference/reference.h"

#include <math.h>

uint64_t next_boundary_size(uint64_t size) {
    bool is_past_a_power = size > 3 && ((size - 1) & (size - 2)) == 0;
    return is_past_a_power ? 2 * size - 3 : size + 1;
}

uint64_t random_size(uint64_t limit) {
    return (uint64_t)pow((double)limit + 2, random_fraction()) - 1;
}

bool device_has(vkp_type type) {
    vkp_type scalar = vkp_type_scalar(type);
    if (scalar == VKP_BYTE)
        scalar = vkp_type_size(type) % 4 == 0 ? VKP_U32 : VKP_U8;
    return (vkp_context_device(test_context())->types >> scalar & 1) != 0;
}

void skip_without(vkp_type type) {
    if (!device_has(type))
        skip();
}

vkp_type or_32_bits(vkp_type type) {
    if (device_has(type))
        return type;
    vkp_type whole = vkp_type_is_signed(type) ? VKP_I32 : VKP_U32;
    return VKP_VECTOR(vkp_type_is_float(type) ? VKP_F32 : whole, vkp_type_components(type));
}

vkp_view array_anywhere(vkp_type type, uint64_t count) {
    layout where = {0};
    if (random_one_in(2))
        where.misalignment = (uint32_t)random_between(1, 35);
    if (random_one_in(4))
        where.gap = (uint32_t)random_between(1, 3);
    if (vkp_type_scalar(type) == VKP_BYTE && !device_has(VKP_U8))
        where = (layout){4 * where.misalignment, 4 * where.gap};
    return array_laid_out(type, count, where);
}

/* Ends are where elements get lost. */
static uint64_t telling_position(uint64_t count) {
    if (random_one_in(2))
        return random_below(count);
    return random_one_in(3) ? 0 : count - 1;
}

static void plant(vkp_view view, unsigned times, number (*make)(vkp_type scalar)) {
    host_view host = host_view_of(view);
    for (unsigned k = 0; host.count && k < times; k++)
        for (uint32_t c = 0; c < host.components; c++)
            host_set(&host, telling_position(host.count), c, make(host.scalar));
}

static number one_bit_set(vkp_type scalar) {
    return unsigned_number(UINT64_C(1) << random_below(8 * (uint64_t)vkp_type_size(scalar)));
}

static number one_bit_clear(vkp_type scalar) {
    return unsigned_number(~one_bit_set(scalar).bits);
}

static number two_or_a_half(vkp_type scalar) {
    (void)scalar;
    return real_number(random_one_in(2) ? 2 : 0.5);
}

/* Of either sign or, unsigned, on either side of the top bit. */
static number wide_ranging(vkp_type scalar) {
    if (vkp_type_is_float(scalar))
        return real_number((random_fraction() - 0.5) * 1000);
    return unsigned_number(random_bits());
}

static void make_factors(vkp_view view) {
    host_view host = host_view_of(view);
    bool is_float = vkp_type_is_float(host.scalar);
    for (uint64_t i = 0; i < host.count; i++)
        for (uint32_t c = 0; c < host.components; c++)
            host_set(&host, i, c,
                     is_float ? real_number(random_one_in(2) ? 1 : -1)
                              : unsigned_number(random_bits() | 1));
    if (is_float)
        plant(view, 8, two_or_a_half);
}

vkp_view array_for(vkp_op op, vkp_type type, uint64_t count) {
    vkp_view view = array_anywhere(type, count);
    vkp_type scalar = vkp_type_scalar(type);
    switch (op) {
    case VKP_OP_DEFAULT:
    case VKP_OP_SUM:
        /* Whole numbers whose random walk stays within the significand. */
        if (vkp_type_is_float(scalar))
            fill_between(view, scalar == VKP_F16 ? -1 : -100, scalar == VKP_F16 ? 1 : 100);
        break;
    case VKP_OP_PRODUCT:
        make_factors(view);
        break;
    case VKP_OP_AND:
        plant(fill_constant(view, -1), 6, one_bit_clear);
        break;
    case VKP_OP_OR:
        plant(fill_constant(view, 0), 6, one_bit_set);
        break;
    case VKP_OP_XOR:
        break;
    default:
        plant(fill_between(view, 60, 70), 6, wide_ranging);
    }
    return view;
}

vkp_view array_of_indices(vkp_type type, uint64_t count, uint64_t limit) {
    uint64_t largest = number_identity(VKP_OP_MIN, type).bits;
    return fill_between(array_anywhere(type, count), 0,
                        (int64_t)(limit - 1 < largest ? limit - 1 : largest));
}

vkp_view array_of_offsets(vkp_type type, uint64_t segments, uint64_t count) {
    vkp_view offsets = array_anywhere(type, segments + 1);
    uint64_t at = 0;
    for (uint64_t k = 0; k < segments; k++) {
        view_set(offsets, k, unsigned_number(at));
        uint64_t length = random_size(8 * (count - at) / (segments - k));
        at += length < count - at ? length : count - at;
    }
    view_set(offsets, segments, unsigned_number(count));
    return offsets;
}

vkp_view array_of_flags(vkp_type type, uint64_t count, uint64_t chances) {
    vkp_view flags = array_anywhere(type, count);
    host_view host = host_view_of(flags);
    /* Any one bit makes a flag nonzero, the highest too. */
    for (uint64_t i = 0; i < count; i++)
        host_set(&host, i, 0,
                 unsigned_number((uint64_t)random_one_in(chances)
                                 << random_below(8 * (uint64_t)host.scalar_size)));
    return flags;
}

vkp_view array_of_keys(vkp_type type, uint64_t n) {
    static const double specials[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN, 1, -1};
    vkp_view keys = array_anywhere(type, n);
    for (uint64_t k = 0; k < n / 3; k++) {
        number edge = number_identity(k % 2 ? VKP_OP_MIN : VKP_OP_MAX, type);
        view_set(keys, random_below(n),
                 vkp_type_is_float(type) ? real_number(specials[k % LENGTH(specials)]) : edge);
    }
    return keys;
}

vkp_view array_of_runs(vkp_type type, uint64_t n, uint64_t longest) {
    vkp_view keys = array_of_keys(type, n);
    host_view host = host_view_of(keys);
    for (uint64_t i = 0, end = 0; i < n; i++) {
        if (i < end)
            memcpy(host_at(&host, i), host_at(&host, i - 1), host.element_size);
        else
            end = i + 1 + (longest > 1 ? random_size(longest - 1) : 0);
    }
    return keys;
}

vkp_view array_in_pattern(unsigned pattern, uint64_t n) {
    vkp_view keys = array_new(VKP_F32, n);
    host_view host = host_view_of(keys);
    for (uint64_t i = 0; i < n; i++) {
        const double values[KEY_PATTERNS] = {
            (double)i,          -(double)i,         5,
            random_one_in(200), (double)(i % 4096), 1 + 0x1p-23 * (double)random_below(300)};
        host_set(&host, i, 0, real_number(values[pattern]));
    }
    return keys;
}

/* Below 1, and halfway between two fractions of so many bits. */
static double tie_fraction(int bits) {
    return ldexp((double)(2 * random_below(UINT64_C(1) << bits) + 1), -1 - bits);
}

vkp_view array_of_hard_floats(vkp_type type) {
    static const double specials[] = {0.0, -0.0, INFINITY, -INFINITY, 0.5, -0.5, 65519.99, 65520};
    static const int fraction_bits[] = {7, 10, 23};
    vkp_view view = array_new(type, 20000);
    for (uint64_t i = 0; i < view.count; i++) {
        double significand = 1 + random_fraction();
        if (i % 4 == 0)
            significand = 1 + ldexp((double)random_between(-2, 2), -(int)random_between(1, 53));
        if (i % 4 == 1)
            significand = 1 + tie_fraction(fraction_bits[random_below(LENGTH(fraction_bits))]) +
                          ldexp((double)random_between(-1, 1), -(int)random_between(25, 52));
        int exponent = (int)(i % 3 == 0 ? random_between(-155, 130) : random_between(-27, 66));
        double value = ldexp(random_one_in(2) ? significand : -significand, exponent);
        view_set(view, i, real_number(i < LENGTH(specials) ? specials[i] : value));
    }
    return view;
}

vkp_view sort_on_host(vkp_view keys, bool descending) {
    reference_sort(&(vkp_sort_desc){.keys = keys, .output = keys, .descending = descending});
    return keys;
}

vkp_view fill_fractions(vkp_view view) {
    host_view host = host_view_of(view);
    for (uint64_t i = 0; i < host.count; i++)
        for (uint32_t c = 0; c < host.components; c++)
            host_set(&host, i, c, real_number(2 * random_fraction() - 1));
    return view;
}

vkp_view array_holding(vkp_type type, int64_t value) {
    return fill_sequence(array_new(type, 1), value, 0);
}

static unsigned group_of(vkp_type scalar) {
    if (vkp_type_is_float(scalar))
        return FLOATS;
    return vkp_type_size(scalar) < 4 ? NARROW_INTEGERS : WIDE_INTEGERS;
}

static bool is_in_sample(vkp_type scalar) {
    return scalar != VKP_U8 && scalar != VKP_I16 && scalar != VKP_U32 && scalar != VKP_I64;
}

/* The chosen type after the given one, which may be 0; 0 at the end. */
static vkp_type next_type(unsigned groups, vkp_type type) {
    for (type++; type <= VKP_VECTOR(VKP_F64, 4); type++) {
        vkp_type scalar = vkp_type_scalar(type);
        if (scalar < VKP_I8 || scalar > VKP_F64 || !(groups & group_of(scalar)) ||
            !device_has(scalar))
            continue;
        if ((groups & SAMPLED) && !test_is_exhaustive() && !is_in_sample(scalar))
            continue;
        uint32_t components = vkp_type_components(type);
        bool is_chosen_vector =
            components > 1 && (test_is_exhaustive() || components == 2 + scalar % 3);
        if (groups & VECTOR_FORM ? is_chosen_vector : components == 1)
            return type;
    }
    return 0;
}

static vkp_type first_type_or_skip(unsigned groups) {
    vkp_type type = next_type(groups, 0);
    if (!type)
        skip();
    return type;
}

void for_each_type(unsigned groups, void (*visit)(vkp_type type)) {
    for (vkp_type type = first_type_or_skip(groups); type; type = next_type(groups, type)) {
        test_note("with %s", vkp_type_name(type));
        visit(type);
        arrays_release();
    }
}

static bool suits(vkp_op op, vkp_type type) {
    return !vkp_type_is_float(type) || op < VKP_OP_AND || op > VKP_OP_XOR;
}

void for_each_type_and_op(unsigned groups, vkp_op last_op,
                          void (*visit)(vkp_type type, vkp_op op)) {
    for (vkp_type type = first_type_or_skip(groups); type; type = next_type(groups, type)) {
        vkp_op ops[VKP_OP_ARGMAX];
        uint32_t count = 0;
        for (vkp_op op = VKP_OP_SUM; op <= last_op; op++)
            if (suits(op, type))
                ops[count++] = op;
        uint32_t step = groups & VECTOR_FORM ? count : 3;
        if (test_is_exhaustive() || !step)
            step = 1;
        for (uint32_t k = vkp_type_scalar(type) % step; k < count; k += step) {
            test_note("with %s and operator %d", vkp_type_name(type), (int)ops[k]);
            visit(type, ops[k]);
            arrays_release();
        }
    }
}
