/* Scalars of any type, with the arithmetic that vkprim promises. */
#ifndef SUPPORT_REFERENCE_NUMBER_H
#define SUPPORT_REFERENCE_NUMBER_H

#include <vkprim/fusion.h>

typedef struct number {
    vkp_type type;
    union {
        uint64_t bits; /* of an integer, sign-extended if it is signed */
        double real;   /* of a float, already rounded to its type */
    };
} number;

number whole_number(int64_t value);
number unsigned_number(uint64_t value);
number real_number(double value);

double number_real(number n);
int64_t number_whole(number n);
bool number_is_nan(number n);

/* From and to the scalar's bits in memory. */
number number_decode(vkp_type type, uint64_t bits);
uint64_t number_encode(number n);

/* As C assigns: integers wrap, floats round to nearest, and floats truncate to integers. */
number number_convert(number n, vkp_type type);

/* Both of one type. False for NaN, and for zeros of either sign. */
bool number_less(number a, number b);

/* Argmin and argmax act as min and max. */
number number_combine(vkp_op op, number a, number b);
number number_identity(vkp_op op, vkp_type type);

/* Of a scalar type. */
uint64_t top_bit(vkp_type type);

/* C's usual arithmetic conversions, with f16 and bf16 taken as f32. */
vkp_type common_type(vkp_type a, vkp_type b);

#endif
