// The K_VALUE of a pass with reductions, which holds a share of each. See steps/reduce.glsl.
#input $folds[]  the step of each, and its share's words from first_word to end_word
#define K_VALUE k_shares

struct k_shares {
#for $fold in $folds
    k_s${fold.step}_share of${fold.step};
#endfor
};

uint vkp_word(const k_shares shares, const uint i) {
    uint word = 0;
#for $fold in $folds
    if (i >= ${fold.first_word} && i < ${fold.end_word}) word = k_s${fold.step}_share_word(shares.of${fold.step}, i - ${fold.first_word});
#endfor
    return word;
}

void vkp_set_word(inout k_shares shares, const uint i, const uint word) {
#for $fold in $folds
    if (i >= ${fold.first_word} && i < ${fold.end_word}) k_s${fold.step}_set_share_word(shares.of${fold.step}, i - ${fold.first_word}, word);
#endfor
}
