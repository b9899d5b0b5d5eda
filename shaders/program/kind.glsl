// One kind of stage. Its template in stages/ defines k_run(group).
#input $stage     the template's name
#input $is_tiled  each group is a tile of k_tile, and k_launched workgroups take them in turn
#input $steps[]   of a pass: each has the inputs of program/step.glsl, and its arguments' offset
#for $step in $steps
#step $step
#endfor

/// The stage $stage
#include "program/globals.glsl"
#include "stages/$stage.glsl"
#ifndef K_TILED_LENGTH
#define K_TILED_LENGTH k_count
#endif

void k_main(Address at, uint group) {
#if $steps > 0
    at = vkp_record(vkp_read_word(at));
#endif
#for $step in $steps
    k_s${step.position}_begin(vkp_advance(at, ${step.offset}));
#endfor
    k_read_arguments(at);
#ifdef K_LOWER_COUNT
    K_LOWER_COUNT;
#endif
#if $is_tiled
    do k_run(group);
    while ( Position(group += k_launched) * k_tile < K_TILED_LENGTH);
#else
    k_run(group);
#endif
#for $step in $steps
    k_s${step.position}_end();
#endfor
}
