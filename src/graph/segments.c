#include "graph/segments.h"

#include "base/views.h"
#include "graph/fused_input.h"

#include <inttypes.h>

static bool has_names(const vkp_segments *desc) {
    return desc->operands[0].name || desc->position || desc->number;
}

static bool has_matrix_fields(const vkp_segments *desc) {
    return desc->pitch != 0 || desc->columns || desc->height != 0;
}

bool vkpi_segments_are_given(const vkp_segments *desc) {
    return desc->width != 0 || vkpi_view_is_given(&desc->offsets) ||
           vkpi_view_is_given(&desc->count) || has_matrix_fields(desc) || has_names(desc);
}

static vkp_result shape_columns(vkpi_draft *draft, const vkp_segments *desc, uint64_t pitch) {
    VKPI_REQUIRE(pitch <= VKP_MAX_COUNT, VKP_ERROR_LIMIT,
                 "rows of %" PRIu64 " elements pass the limit of a view", pitch);
    uint64_t rows = vkpi_divide_up(draft->length, pitch);
    uint64_t matrices = desc->height != 0 ? vkpi_divide_up(rows, desc->height) : 1;
    draft->segments =
        (vkpi_segments){.count = matrices * desc->width,
                        .width = desc->width,
                        .pitch = pitch,
                        .height = desc->height != 0 ? vkpi_min(desc->height, rows) : rows};
    draft->variant |= VKPI_HAS_COLUMNS;
    return vkpi_require_countable(draft, pitch, 1, "a row", "elements");
}

static vkp_result shape_rows(vkpi_draft *draft, const vkp_segments *desc) {
    uint64_t pitch = desc->pitch != 0 ? desc->pitch : desc->width;
    VKPI_REQUIRE(pitch >= desc->width, VKP_ERROR_ARGUMENT,
                 "the pitch of %" PRIu64 " is less than the width of %" PRIu64, pitch, desc->width);
    VKPI_REQUIRE(desc->columns || desc->height == 0, VKP_ERROR_ARGUMENT, "height needs columns");
    if (desc->columns)
        return shape_columns(draft, desc, pitch);
    pitch = vkpi_min(pitch, vkpi_max(draft->length, 1));
    draft->segments = (vkpi_segments){.count = vkpi_divide_up(draft->length, pitch),
                                      .width = vkpi_min(desc->width, pitch),
                                      .pitch = pitch};
    return VKP_OK;
}

static vkp_result bind_offsets(vkpi_draft *draft, const vkp_segments *desc) {
    const vkpi_port *offsets;
    VKPI_REQUIRE(!has_matrix_fields(desc), VKP_ERROR_ARGUMENT,
                 "pitch, columns and height need a width, not offsets");
    VKPI_TRY(vkpi_bind(draft, VKPI_OFFSETS, &desc->offsets, "offsets", VKPI_INDEX_TYPE, VKPI_WHOLE,
                       &offsets));
    VKPI_REQUIRE(offsets->count > 0, VKP_ERROR_VIEW,
                 "offsets is empty, but needs one more element than there are segments");
    draft->segments.count = offsets->count - 1;
    vkpi_may_fault_below(draft, draft->segments.count);
    return VKP_OK;
}

static vkp_result add_name(vkpi_draft *draft, const char *name, vkp_type type) {
    return vkpi_add_symbol(&draft->code, VKPI_OPERAND_SYMBOL, name, type, "x i ");
}

static vkp_result bind_names(vkpi_draft *draft, const vkp_segments *desc) {
    VKPI_REQUIRE(!has_names(desc) || vkpi_draft_has_map(draft), VKP_ERROR_ARGUMENT,
                 "the segments' operands, position and number need a map");
    for (const vkp_operand *operand = desc->operands;
         operand < desc->operands + VKP_MAX_OPERANDS && operand->name; operand++) {
        const vkpi_port *port;
        VKPI_TRY(add_name(draft, operand->name, operand->view.type));
        VKPI_TRY(vkpi_bind(draft, VKPI_SEGMENT_OPERAND, &operand->view, operand->name, 0,
                           draft->segments.count, &port));
    }
    vkp_type type_of_i = vkpi_position_type(draft->profile) == VKP_U64 ? VKP_I64 : VKP_I32;
    draft->variant |=
        (desc->position ? VKPI_NAMES_POSITION : 0) | (desc->number ? VKPI_NAMES_NUMBER : 0);
    if (desc->position)
        VKPI_TRY(add_name(draft, desc->position, type_of_i));
    return desc->number ? add_name(draft, desc->number, type_of_i) : VKP_OK;
}

vkp_result vkpi_bind_segments(vkpi_draft *draft, const vkp_segments *desc, vkpi_segment_use use) {
    const vkpi_port *count;
    bool has_offsets = vkpi_view_is_given(&desc->offsets);
    if (!vkpi_segments_are_given(desc))
        return VKP_OK;
    VKPI_REQUIRE(desc->width == 0 || !has_offsets, VKP_ERROR_ARGUMENT,
                 "segments have both a width and offsets");
    VKPI_REQUIRE(desc->width != 0 || has_offsets, VKP_ERROR_ARGUMENT,
                 "segments need a width or offsets");
    VKPI_REQUIRE(use == VKPI_FOLDS_SEGMENTS || !has_matrix_fields(desc), VKP_ERROR_ARGUMENT,
                 "pitch, columns and height are for reduce and bit count only");
    VKPI_TRY(has_offsets ? bind_offsets(draft, desc) : shape_rows(draft, desc));
    draft->segments.local_positions = desc->local_positions;
    draft->variant |= VKPI_HAS_SEGMENTS;
    if (use == VKPI_LOCATES_SEGMENTS) {
        VKPI_TRY(vkpi_require_32_bit_count(draft->length, "elements in segments"));
        VKPI_TRY(vkpi_require_32_bit_count(draft->segments.count, "segments"));
    }
    VKPI_TRY(vkpi_require_countable(draft, draft->segments.count, VKPI_POSITIONS_OF_A_SEGMENT,
                                    "the input", "segments"));
    VKPI_TRY(vkpi_bind(draft, VKPI_SEGMENT_COUNT, &desc->count, "segments.count",
                       VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE, 1, &count));
    return bind_names(draft, desc);
}
