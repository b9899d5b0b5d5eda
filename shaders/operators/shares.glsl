// The operators of a pass's reductions, side by side.
#input $folds[]
#include "operators/plain.glsl"

K_STATE k_identity() {
    K_STATE shares;
#for $fold in $folds
    shares.of${fold.step} = k_s${fold.step}_no_share();
#endfor
    return shares;
}

K_STATE k_combine(K_STATE a, const K_STATE b) {
#for $fold in $folds
    a.of${fold.step} = k_s${fold.step}_combine_shares(a.of${fold.step}, b.of${fold.step});
#endfor
    return a;
}
