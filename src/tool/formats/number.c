#include "formats/number.h"

#include "base/numbers.h"
#include "base/pool.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPONENT_CAP (INT64_C(1) << 48) /* beyond the length of any text */

enum {
    HALF_SIGN = 0x8000,
    TIE_DIGITS = 120 /* enough to write exactly any value halfway between two 16-bit floats */
};

/* A float of 16 bits. */
struct half_format {
    int binade;          /* how many values lie between two powers of two */
    int least_exponent;  /* of the least subnormal value */
    int normal_exponent; /* of the least normal one */
    int infinity;        /* its bits */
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

/* Null for other types. */
static const struct half_format *half_format_of(vkp_type type) {
    static const struct half_format f16 = {1024, -24, -14, 0x7C00};
    static const struct half_format bf16 = {128, -133, -126, 0x7F80};
    if (type == VKP_BF16)
        return &bf16;
    return type == VKP_F16 ? &f16 : NULL;
}

/* Gives a finite magnitude in units of its last place, and the number of its binade. */
static double count_steps(const struct half_format *half, double magnitude, int *binade) {
    *binade =
        magnitude < ldexp(1, half->normal_exponent) ? 0 : ilogb(magnitude) - half->normal_exponent;
    return ldexp(magnitude, -half->least_exponent - *binade);
}

static uint16_t half_from_double(const struct half_format *half, double value) {
    int bits = half->infinity + (isnan(value) ? half->binade / 2 : 0);
    if (isfinite(value)) {
        int binade = 0;
        /* Rounding up out of the binade carries into the exponent, and in the end to infinity. */
        int steps = (int)nearbyint(count_steps(half, fabs(value), &binade));
        if (binade * half->binade + steps < half->infinity)
            bits = binade * half->binade + steps;
    }
    return (uint16_t)(signbit(value) ? HALF_SIGN | bits : bits);
}

static double half_to_double(const struct half_format *half, uint16_t bits) {
    int rest = bits & ~HALF_SIGN;
    int binade = rest < half->binade ? 0 : rest / half->binade - 1;
    double magnitude = ldexp(rest - binade * half->binade, binade + half->least_exponent);
    if (rest >= half->infinity)
        magnitude = rest == half->infinity ? INFINITY : NAN;
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

/* From the first digit that is not 0 to the last digit, perhaps with a point between. */
static struct span significant_digits(const struct literal *literal) {
    struct span digits = {literal->whole.at, literal->fraction.end};
    while (is_one_of(span_peek(digits), "0."))
        digits.at++;
    return digits;
}

/* Zeros follow the last digit. */
static int take_digit(struct span *digits) {
    span_take(digits, ".");
    return digits->at < digits->end ? tolower(*digits->at++) : '0';
}

/* The sign of text's magnitude minus tie, which is the double nearest to it. No tie is a power of
 * the base, so the first digits of both have the same place. */
static int compare_with_tie(const char *text, double tie) {
    struct literal given = scan(span_of(text));
    char exact[TIE_DIGITS + NUMBER_TEXT_SIZE];
    if (given.base == 10)
        snprintf(exact, sizeof exact, "%.*e", TIE_DIGITS, tie);
    else
        snprintf(exact, sizeof exact, "0x%" PRIx64, (uint64_t)ldexp(tie, 32 - ilogb(tie) / 4 * 4));
    struct literal printed = scan(span_of(exact));
    struct span first = significant_digits(&given);
    struct span second = significant_digits(&printed);
    int order = 0;
    while (order == 0 && span_length(first) + span_length(second) > 0)
        order = take_digit(&first) - take_digit(&second);
    return order;
}

/* The value of the type that is nearest to text. */
static double nearest_float(const char *text, vkp_type type) {
    if (type == VKP_F32)
        return strtof(text, NULL);
    double value = strtod(text, NULL);
    const struct half_format *half = half_format_of(type);
    if (!half || !isfinite(value))
        return value;
    /* The rounding to a double may have made a tie where the text has none. */
    int binade = 0;
    double steps = count_steps(half, fabs(value), &binade);
    int order = steps - floor(steps) == 0.5 ? compare_with_tie(text, fabs(value)) : 0;
    if (order != 0)
        value = nextafter(value, order > 0 ? 2 * value : 0);
    return half_to_double(half, half_from_double(half, value));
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
    const struct half_format *half = half_format_of(type);
    if (half)
        memcpy(value, &(uint16_t){half_from_double(half, wide)}, sizeof(uint16_t));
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
    static const int preserved[] = {[VKP_BF16] = 2, [VKP_F16] = 3, [VKP_F32] = 6, [VKP_F64] = 15};
    for (int digits = preserved[type];; digits++) {
        int length = snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (nearest_float(text, type) == value)
            return (size_t)length;
    }
}

size_t number_format(vkp_type type, const void *value, char text[NUMBER_TEXT_SIZE]) {
    union {
        uint64_t bits;
        uint16_t half;
        float f32;
        double f64;
    } scalar = {0};
    uint32_t size = number_size(type);
    memcpy(&scalar, value, size);
    const struct half_format *half = half_format_of(type);
    if (half)
        return format_float(type, half_to_double(half, scalar.half), text);
    if (vkp_type_is_float(type))
        return format_float(type, type == VKP_F32 ? scalar.f32 : scalar.f64, text);
    uint64_t sign = UINT64_C(1) << (8 * size - 1);
    bool negative = vkp_type_is_signed(type) && scalar.bits >= sign;
    return format_whole(negative, negative ? 2 * sign - scalar.bits : scalar.bits, text);
}
