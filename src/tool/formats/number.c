#include "formats/number.h"

#include "base/numbers.h"
#include "base/pool.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPONENT_CAP (INT64_C(1) << 48) /* beyond the length of any text */

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7C00,
    HALF_NAN = 0x7E00,
    HALF_BINADE = 1024, /* values between two powers of two */
    HALF_LEAST_EXPONENT = -24
};

struct literal {
    enum number_form form;
    bool negative;
    bool finite;
    unsigned base;
    struct span unsigned_text;
    struct span whole;
    struct span fraction;
    int64_t exponent;
};

bool number_take_sign(struct span *text) {
    return !span_take(text, "+") && (span_take(text, "-") || span_take(text, "\xE2\x88\x92"));
}

static bool take_exponent(struct span *text, int64_t *exponent) {
    bool negative = !span_take(text, "+") && span_take(text, "-");
    struct span digits = span_take_digits(text);
    for (const char *digit = digits.at; digit < digits.end && *exponent < EXPONENT_CAP; digit++)
        *exponent = *exponent * 10 + (*digit - '0');
    if (negative)
        *exponent = -*exponent;
    return span_length(digits) > 0;
}

static struct literal scan(struct span text) {
    struct literal literal = {.negative = number_take_sign(&text), .finite = true, .base = 10};
    literal.unsigned_text = text;
    if (is_letter(span_peek(text))) {
        literal.finite = false;
        if (span_is(text, "nan") || span_is(text, "inf") || span_is(text, "infinity"))
            literal.form = NUMBER_REAL;
        return literal;
    }
    if (span_take(&text, "0x") || span_take(&text, "0X")) {
        literal.base = 16;
        literal.whole.at = text.at;
        while (isxdigit((unsigned char)span_peek(text)))
            text.at++;
        literal.whole.end = text.at;
    } else {
        literal.whole = span_take_digits(&text);
    }
    literal.fraction = (struct span){text.at, text.at};
    if (literal.base == 10 && span_take(&text, "."))
        literal.fraction = span_take_digits(&text);
    if (span_length(literal.whole) + span_length(literal.fraction) == 0)
        return literal;
    if ((span_take(&text, "e") || span_take(&text, "E")) &&
        !take_exponent(&text, &literal.exponent))
        return literal;
    if (text.at == text.end)
        literal.form = literal.whole.end == text.end ? NUMBER_INTEGER : NUMBER_REAL;
    return literal;
}

enum number_form number_form(struct span text) {
    return scan(text).form;
}

static bool append_digit(uint64_t *value, unsigned base, char digit) {
    unsigned worth = (unsigned)(is_digit(digit) ? digit - '0' : tolower(digit) - 'a' + 10);
    return vkpi_multiply_add(*value, base, worth, value);
}

/* Works on the digits, since a double cannot hold every 64-bit integer. */
static bool exact_magnitude(const struct literal *literal, uint64_t *magnitude) {
    int64_t before_point = (int64_t)span_length(literal->whole) + literal->exponent;
    const struct span parts[] = {literal->whole, literal->fraction};
    for (size_t part = 0; part < 2; part++)
        for (const char *digit = parts[part].at; digit < parts[part].end; digit++)
            if (before_point-- > 0 ? !append_digit(magnitude, literal->base, *digit)
                                   : *digit != '0')
                return false;
    for (; before_point > 0 && *magnitude; before_point--)
        if (!append_digit(magnitude, literal->base, '0'))
            return false;
    return true;
}

static bool store_integer(const struct literal *literal, vkp_type type, void *value) {
    uint32_t size = number_size(type);
    uint64_t limit = UINT64_MAX >> (64 - 8 * size);
    if (vkp_type_is_signed(type))
        limit = limit / 2 + literal->negative;
    else if (literal->negative)
        limit = 0;
    uint64_t magnitude = 0;
    if (!literal->finite || !exact_magnitude(literal, &magnitude) || magnitude > limit)
        return false;
    uint64_t bits = literal->negative ? 0 - magnitude : magnitude;
    memcpy(value, &bits, size);
    return true;
}

static uint16_t half_from_double(double value) {
    unsigned sign = signbit(value) ? HALF_SIGN : 0;
    if (isnan(value))
        return (uint16_t)(sign | HALF_NAN);
    double magnitude = fmin(fabs(value), 0x1p16);
    int binade = magnitude < 0x1p-14 ? 0 : ilogb(magnitude) + 14;
    /* Rounding up out of the binade carries into the exponent, and in the end to infinity. */
    int steps = (int)nearbyint(ldexp(magnitude, -HALF_LEAST_EXPONENT - binade));
    return (uint16_t)(sign | (unsigned)(binade * HALF_BINADE + steps));
}

static double half_to_double(uint16_t bits) {
    int rest = bits & ~HALF_SIGN;
    int binade = rest < HALF_BINADE ? 0 : rest / HALF_BINADE - 1;
    double magnitude = ldexp(rest - binade * HALF_BINADE, binade + HALF_LEAST_EXPONENT);
    if (rest >= HALF_INFINITY)
        magnitude = rest == HALF_INFINITY ? INFINITY : NAN;
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

/* The value of the type that is nearest to text. */
static double nearest_float(const char *text, vkp_type type) {
    if (type == VKP_F32)
        return strtof(text, NULL);
    double value = strtod(text, NULL);
    return type == VKP_F16 ? half_to_double(half_from_double(value)) : value;
}

static bool store_float(const struct literal *literal, vkp_type type, void *value) {
    char small[64];
    size_t length = span_length(literal->unsigned_text);
    char *text = length < sizeof small ? small : resize(NULL, length + 1);
    memcpy(text, literal->unsigned_text.at, length);
    text[length] = '\0';
    double wide = copysign(nearest_float(text, type), literal->negative ? -1 : 1);
    if (text != small)
        free(text);
    if (type == VKP_F16)
        memcpy(value, &(uint16_t){half_from_double(wide)}, sizeof(uint16_t));
    else if (type == VKP_F32)
        memcpy(value, &(float){(float)wide}, sizeof(float));
    else
        memcpy(value, &wide, sizeof wide);
    return !literal->finite || isfinite(wide);
}

bool number_parse(struct span text, vkp_type type, void *value) {
    struct literal literal = scan(text);
    if (literal.form == NOT_A_NUMBER)
        return FAIL("%s is not a number", span_quote(text));
    if (vkp_type_is_float(type) ? store_float(&literal, type, value)
                                : store_integer(&literal, type, value))
        return true;
    return FAIL("%s does not fit %s", span_quote(text), vkp_type_name(type));
}

static size_t format_whole(bool negative, uint64_t magnitude, char *text) {
    char digits[NUMBER_TEXT_SIZE];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (negative)
        *--first = '-';
    size_t length = (size_t)(digits + sizeof digits - first);
    memcpy(text, first, length);
    return length;
}

static size_t format_float(vkp_type type, double value, char *text) {
    if (isnan(value))
        return (size_t)snprintf(text, NUMBER_TEXT_SIZE, "nan");
    if (fabs(value) < 1e16 && value == trunc(value))
        return format_whole(signbit(value), (uint64_t)fabs(value), text);
    /* Starts from the digits that the type always preserves; at most three more are needed. */
    int digits = 15;
    if (type != VKP_F64)
        digits = type == VKP_F32 ? 6 : 3;
    for (;; digits++) {
        int length = snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (nearest_float(text, type) == value)
            return (size_t)length;
    }
}

size_t number_format(vkp_type type, const void *value, char text[NUMBER_TEXT_SIZE]) {
    union {
        uint64_t bits;
        uint16_t f16;
        float f32;
        double f64;
    } scalar = {0};
    uint32_t size = number_size(type);
    memcpy(&scalar, value, size);
    if (type == VKP_F16)
        return format_float(type, half_to_double(scalar.f16), text);
    if (vkp_type_is_float(type))
        return format_float(type, type == VKP_F32 ? scalar.f32 : scalar.f64, text);
    uint64_t sign = UINT64_C(1) << (8 * size - 1);
    bool negative = vkp_type_is_signed(type) && scalar.bits >= sign;
    return format_whole(negative, negative ? 2 * sign - scalar.bits : scalar.bits, text);
}
