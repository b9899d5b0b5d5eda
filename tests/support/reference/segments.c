#include "support/reference/segments.h"

static uint64_t parts(uint64_t whole, uint64_t part) {
    return whole ? (whole - 1) / part + 1 : 0;
}

static uint64_t pitch_of(const vkp_segments *segments) {
    return segments->pitch ? segments->pitch : segments->width;
}

static uint64_t most_segments(const vkp_segments *segments, uint64_t length) {
    if (segments->offsets.type)
        return segments->offsets.count - 1;
    if (!segments->width)
        return 1;
    uint64_t rows = parts(length, pitch_of(segments));
    if (!segments->columns)
        return rows;
    return segments->width * (segments->height ? parts(rows, segments->height) : 1);
}

uint64_t segment_count(const vkp_segments *segments, uint64_t length) {
    return clamped_count(segments->count, most_segments(segments, length));
}

range segment_range(const vkp_segments *segments, uint64_t segment, fused_input *in) {
    range r = {0, in->capacity, 1};
    if (segments->columns) {
        uint64_t matrix = segment / segments->width;
        r.step = pitch_of(segments);
        r.first = matrix * segments->height * r.step + segment % segments->width;
        if (segments->height)
            r.end = (matrix + 1) * segments->height * r.step;
    } else if (segments->width) {
        r.first = segment * pitch_of(segments);
        r.end = r.first + segments->width;
    } else if (segments->offsets.type) {
        r.first = view_get(segments->offsets, segment).bits;
        r.end = view_get(segments->offsets, segment + 1).bits;
        if (r.first > r.end || r.end > in->capacity)
            report_fault(&in->fault, VKP_ERROR_OFFSETS, segment);
    }
    if (r.end > in->count)
        r.end = in->count;
    return r;
}

range anchored_range(const vkp_segments *segments, uint64_t segment, fused_input *in) {
    range r = segment_range(segments, segment, in);
    if (segment == 0 && r.first != 0)
        report_fault(&in->fault, VKP_ERROR_OFFSETS, 0);
    return r;
}

uint64_t position_in(const vkp_segments *segments, range r, uint64_t i) {
    return segments->local_positions ? (i - r.first) / r.step : i;
}
