// A member as one step of a pass. It has the inputs and arguments of the stage that it would be
// alone, but its template is in steps/. That defines k_compute(i, ...), which takes element i of each
// view that the member walks, and then gives element i of each that it writes. All are passed as bits.
#input $stage
#include "parts/bad_indices.glsl"

/// The step $stage
#include "program/globals.glsl"
uint k_member;
Position k_bad_index_position;

// A step calls this before and after its work, so that its bad indices are noted as its own.
void k_swap_faults() {
    Position other = vkp_bad_index_position;
    vkp_bad_index_position = k_bad_index_position;
    k_bad_index_position = other;
}

#include "steps/$stage.glsl"

void k_begin(const Address at) {
    k_member = vkp_read_word(at);
    k_bad_index_position = vkp_no_position;
    k_read_arguments(vkp_advance(at, VKPI_STEP_ARGUMENTS_OFFSET));
}

void k_end() {
    if (k_bad_index_position != vkp_no_position)
        vkp_report(k_member, VKPI_FAULT_INDEX, k_bad_index_position);
}
