// Folds the partials that reductions left in the dispatch before. A workgroup that needs the results
// runs this first, for itself. That is quicker than for the reduction's workgroups to find their last.
#input k_tiles  how many partials there are
#include "parts/shares.glsl"
#include "operators/shares.glsl"
#include "operators/collectives.glsl"
#include "parts/result.glsl"
#include "parts/partials.glsl"

void k_run(const uint group) {
    K_STATE state = vkp_workgroup_k_op(k_fold_partials(0, 1, k_tiles));
    if (vkp_thread() == 0)
        k_store_result(Position(group), state);
}
