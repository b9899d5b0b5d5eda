// A total bit count ignores where elements begin, so it counts a batch word by word.
// K_COUNTED_WORD(pack, w) is the input's word, combined with the second input's if there is one.
#define K_FOLDS_FETCHED_WORDS

K_STATE k_fold_fetched(uint64_t first, uint step) {
    int bits = 0;
    VKP_UNROLL(K_BATCH, pack,
               VKP_UNROLL(K_PACK_WORDS, w, bits += bitCount(K_COUNTED_WORD(pack, w))))
    return K_STATE(uint(bits));
}
