/* Test data on the device, with a mirror on the host that says what the device should hold.
 *
 * A test fills the mirror and uploads it, runs vkprim on the device and the reference on the
 * mirror, and compares every byte: outputs, inputs, the gaps of strided arrays and the guard bands
 * between arrays. All of them start as random bytes, so a new array is both a random integer input
 * and a poisoned output. Arrays live until the test ends. Not thread-safe. */
#ifndef SUPPORT_ARRAYS_H
#define SUPPORT_ARRAYS_H

#include "support/reference/host_view.h"

/* In scalars, or for records in bytes. Zeroed: packed, from a multiple of 256 bytes. */
typedef struct layout {
    uint32_t misalignment;
    uint32_t gap; /* after each element */
} layout;

vkp_view array_new(vkp_type type, uint64_t count);
vkp_view array_laid_out(vkp_type type, uint64_t count, layout where);

/* An array of the given scalars, such as ARRAY(VKP_F32, 1, 2.5, NAN). */
#define ARRAY(type, ...)                                                                           \
    array_of(type, (const double[]){__VA_ARGS__},                                                  \
             sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
vkp_view array_of(vkp_type type, const double *scalars, size_t count);

vkp_view array_copy(vkp_view source, layout where);

/* These set every scalar of a view in the mirror, and return the view. */
vkp_view fill_constant(vkp_view view, double value);
vkp_view fill_between(vkp_view view, int64_t lowest, int64_t highest); /* random whole numbers */
vkp_view fill_sequence(vkp_view view, int64_t first, int64_t step);

/* Lets any NaN of the device match any NaN of the mirror in this view, and returns the view. For
 * computed NaNs, whose bits are not promised. */
vkp_view with_any_nan(vkp_view view);

/* Copies the mirror to the device. */
void arrays_upload(void);

/* Puts back on the device what was last uploaded, and leaves the mirror alone. */
void arrays_rewind(void);

/* Copies a view from the device to the mirror, for results that the reference cannot predict. */
void array_download(vkp_view view);

/* Fails unless the device equals the mirror. label starts the message. */
void arrays_verify(const char *label);

/* The mirror of a view starts with these scalars. Any NaN matches NAN; -0 does not match +0. */
#define assert_array(view, ...)                                                                    \
    assert_array_holds(view, (const double[]){__VA_ARGS__},                                        \
                       sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
void assert_array_holds(vkp_view view, const double *scalars, size_t count);

/* The mirrors of two views hold the same elements. */
void assert_same_bits(vkp_view first, vkp_view second);

void arrays_release(void);

#endif
