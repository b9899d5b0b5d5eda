#include "base/footprint.h"

#include "base/numbers.h"

vkpi_footprint vkpi_footprint_of(uint64_t address, uint64_t count, uint32_t size, uint32_t stride) {
    vkpi_footprint footprint = {address,
                                count > 0 ? address + (count - 1) * stride + size : address, 0, 0};
    if (count > 1 && stride > size) {
        footprint.period = stride;
        footprint.width = size;
    }
    return footprint;
}

static uint64_t width_of(const vkpi_footprint *footprint) {
    return footprint->period != 0 ? footprint->width : footprint->end - footprint->begin;
}

bool vkpi_footprints_overlap(const vkpi_footprint *a, const vkpi_footprint *b) {
    if (vkpi_max(a->begin, b->begin) >= vkpi_min(a->end, b->end))
        return false;
    uint64_t period = vkpi_gcd(a->period, b->period);
    if (period == 0)
        return true;
    /* Modulo the period, each is one arc of a circle. */
    const vkpi_footprint *lower = a->begin <= b->begin ? a : b;
    const vkpi_footprint *upper = lower == a ? b : a;
    uint64_t gap = (upper->begin - lower->begin) % period;
    return gap < width_of(lower) || width_of(upper) > period - gap;
}

vkpi_footprint vkpi_footprint_union(const vkpi_footprint *a, const vkpi_footprint *b) {
    if (a->begin == a->end || b->begin == b->end)
        return a->begin == a->end ? *b : *a;
    const vkpi_footprint *lower = a->begin <= b->begin ? a : b;
    const vkpi_footprint *upper = lower == a ? b : a;
    vkpi_footprint both = {lower->begin, vkpi_max(a->end, b->end), 0, 0};
    uint64_t period = vkpi_gcd(a->period, b->period);
    if (period == 0)
        return both;
    /* The arc that covers both may start at the phase of either. The shorter one is kept. */
    uint64_t gap = (upper->begin - lower->begin) % period;
    uint64_t width = vkpi_max(width_of(lower), gap + width_of(upper));
    uint64_t width_from_upper = vkpi_max(width_of(upper), period - gap + width_of(lower));
    if (width_from_upper < vkpi_min(width, period) && period - gap <= both.begin) {
        both.begin -= period - gap;
        width = width_from_upper;
    }
    if (width < period) {
        both.period = (uint32_t)period;
        both.width = (uint32_t)width;
    }
    return both;
}
