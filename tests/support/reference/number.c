#include "support/reference/number.h"

#include <math.h>
#include <string.h>

static const uint8_t widths[] = {
    [VKP_I8] = 8,   [VKP_U8] = 8,   [VKP_I16] = 16, [VKP_U16] = 16, [VKP_I32] = 32,
    [VKP_U32] = 32, [VKP_I64] = 64, [VKP_U64] = 64, [VKP_F16] = 16, [VKP_F32] = 32,
    [VKP_F64] = 64, [VKP_BYTE] = 8, [VKP_BF16] = 16};

static bool is_float(vkp_type type) {
    return (type >= VKP_F16 && type <= VKP_F64) || type == VKP_BF16;
}

static bool is_signed(vkp_type type) {
    return type == VKP_I8 || type == VKP_I16 || type == VKP_I32 || type == VKP_I64;
}

static uint64_t all_ones(vkp_type type) {
    return UINT64_MAX >> (64 - widths[type]);
}

uint64_t top_bit(vkp_type type) {
    return all_ones(type) / 2 + 1;
}

static number integer(vkp_type type, uint64_t bits) {
    uint64_t sign = is_signed(type) ? top_bit(type) : 0;
    return (number){type, .bits = ((bits & all_ones(type)) ^ sign) - sign};
}

static bool is_half(vkp_type type) {
    return type == VKP_F16 || type == VKP_BF16;
}

typedef struct half_format {
    int fraction_bits;
    int bias;
    uint64_t infinity;
} half_format;

static half_format format_of(vkp_type type) {
    return type == VKP_F16 ? (half_format){10, 15, 0x7C00} : (half_format){7, 127, 0x7F80};
}

static double half_decode(vkp_type type, uint64_t bits) {
    half_format f = format_of(type);
    uint64_t one = UINT64_C(1) << f.fraction_bits;
    int exponent = (int)((bits & f.infinity) >> f.fraction_bits);
    uint64_t fraction = bits % one;
    double magnitude = ldexp((double)(exponent ? one + fraction : 2 * fraction),
                             exponent - f.bias - f.fraction_bits);
    if ((bits & f.infinity) == f.infinity)
        magnitude = fraction == 0 ? INFINITY : NAN;
    return bits & 0x8000 ? -magnitude : magnitude;
}

/* Rounds to nearest, ties to even. */
static uint64_t half_encode(vkp_type type, double value) {
    half_format f = format_of(type);
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    double magnitude = fabs(value);
    if (isnan(value))
        return sign | f.infinity | f.infinity >> 1;
    if (magnitude >= ldexp(2, f.bias))
        return sign | f.infinity;
    int exponent = magnitude < ldexp(2, -f.bias) ? 1 - f.bias : ilogb(magnitude);
    /* The significand's leading one, and a carry out of it, add to the exponent field. */
    uint64_t significand = (uint64_t)nearbyint(ldexp(magnitude, f.fraction_bits - exponent));
    return sign | (((uint64_t)(exponent + f.bias - 1) << f.fraction_bits) + significand);
}

static number rounded(vkp_type type, double value) {
    if (is_half(type))
        value = half_decode(type, half_encode(type, value));
    else if (type == VKP_F32)
        value = (float)value;
    return (number){type, .real = value};
}

number whole_number(int64_t value) {
    return (number){VKP_I64, .bits = (uint64_t)value};
}

number unsigned_number(uint64_t value) {
    return (number){VKP_U64, .bits = value};
}

number real_number(double value) {
    return (number){VKP_F64, .real = value};
}

double number_real(number n) {
    if (is_float(n.type))
        return n.real;
    return is_signed(n.type) ? (double)(int64_t)n.bits : (double)n.bits;
}

int64_t number_whole(number n) {
    return is_float(n.type) ? (int64_t)n.real : (int64_t)n.bits;
}

bool number_is_nan(number n) {
    return is_float(n.type) && isnan(n.real);
}

number number_decode(vkp_type type, uint64_t bits) {
    if (is_half(type))
        return (number){type, .real = half_decode(type, bits)};
    if (type == VKP_F32) {
        float value = 0;
        memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
        return (number){type, .real = value};
    }
    return integer(type, bits);
}

uint64_t number_encode(number n) {
    if (is_half(n.type))
        return half_encode(n.type, n.real);
    if (n.type == VKP_F32) {
        uint32_t bits = 0;
        memcpy(&bits, &(float){(float)n.real}, sizeof bits);
        return bits;
    }
    return n.bits & all_ones(n.type);
}

/* Drops the fraction and saturates. NaN becomes 0. */
static number truncated(double value, vkp_type type) {
    uint64_t largest = all_ones(type) >> is_signed(type);
    if (isnan(value))
        return integer(type, 0);
    if (value >= (double)largest)
        return integer(type, largest);
    if (value <= number_real(integer(type, ~largest)))
        return integer(type, ~largest);
    return integer(type, value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value);
}

/* An integer as a double whose last bit is set if any was lost, so that it can be rounded again. */
static double with_sticky_bit(number n) {
    const uint64_t spare = 0x7FF;
    bool is_negative = number_real(n) < 0;
    uint64_t magnitude = is_negative ? 0 - n.bits : n.bits;
    if (magnitude >> 53 && magnitude & spare)
        magnitude = (magnitude & ~spare) | (spare + 1);
    return is_negative ? -(double)magnitude : (double)magnitude;
}

number number_convert(number n, vkp_type type) {
    if (n.type == type)
        return n;
    if (!is_float(type))
        return is_float(n.type) ? truncated(n.real, type) : integer(type, n.bits);
    return rounded(type, type == VKP_F64 || is_float(n.type) ? number_real(n) : with_sticky_bit(n));
}

bool number_less(number a, number b) {
    if (is_float(a.type))
        return a.real < b.real;
    return is_signed(a.type) ? (int64_t)a.bits < (int64_t)b.bits : a.bits < b.bits;
}

static number extreme(bool wants_max, number a, number b) {
    if (number_is_nan(a) || number_is_nan(b))
        return number_is_nan(a) ? a : b;
    bool a_is_less = number_less(a, b) || (is_float(a.type) && a.real == b.real && signbit(a.real));
    return a_is_less == wants_max ? b : a;
}

/* A double holds sums and products of narrower floats closely enough to round only once more. */
number number_combine(vkp_op op, number a, number b) {
    vkp_type type = a.type;
    switch (op) {
    case VKP_OP_DEFAULT:
    case VKP_OP_SUM:
        return is_float(type) ? rounded(type, a.real + b.real) : integer(type, a.bits + b.bits);
    case VKP_OP_PRODUCT:
        return is_float(type) ? rounded(type, a.real * b.real) : integer(type, a.bits * b.bits);
    case VKP_OP_AND:
        return integer(type, a.bits & b.bits);
    case VKP_OP_OR:
        return integer(type, a.bits | b.bits);
    case VKP_OP_XOR:
        return integer(type, a.bits ^ b.bits);
    default:
        return extreme(op == VKP_OP_MAX || op == VKP_OP_ARGMAX, a, b);
    }
}

number number_identity(vkp_op op, vkp_type type) {
    uint64_t largest = all_ones(type) >> is_signed(type);
    switch (op) {
    case VKP_OP_PRODUCT:
        return number_convert(whole_number(1), type);
    case VKP_OP_AND:
        return integer(type, UINT64_MAX);
    case VKP_OP_MIN:
    case VKP_OP_ARGMIN:
        return is_float(type) ? rounded(type, INFINITY) : integer(type, largest);
    case VKP_OP_MAX:
    case VKP_OP_ARGMAX:
        return is_float(type) ? rounded(type, -INFINITY) : integer(type, ~largest);
    default:
        return number_convert(whole_number(0), type);
    }
}

vkp_type common_type(vkp_type a, vkp_type b) {
    /* From i32 on, the enumerators are in the order of C's ranks. */
    a = is_half(a) ? VKP_F32 : a;
    b = is_half(b) ? VKP_F32 : b;
    vkp_type higher = a > b ? a : b;
    return higher < VKP_I32 ? VKP_I32 : higher;
}
