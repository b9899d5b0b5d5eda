// Wide loads from one input view, K_STREAM, of K_STREAM_SIZE bytes an element, K_STREAM_UNIT bytes
// a word of it, in chunks of K_STREAM_CHUNK words. A batch is K_BATCH packs, step elements apart,
// of K_PACK adjacent elements. It is kept as raw words, so narrow elements cost few registers.
#define K_OF_STREAM(suffix) VKP_JOIN(K_STREAM, suffix)
#define K_STREAM_WORDS (K_PACK * K_STREAM_SIZE / 4)

uint K_OF_STREAM(_words)[K_BATCH][K_STREAM_WORDS];

bool K_OF_STREAM(_is_packed)() { return K_STREAM.stride == K_STREAM_SIZE; }

uint K_OF_STREAM(_skew)(uint64_t first) {
    return (uint(K_STREAM.address) + uint(first) * K_STREAM_SIZE) % (4 * K_STREAM_CHUNK);
}

// A shifted fetch takes the aligned chunks around each pack and slides them into place.
void K_OF_STREAM(_fetch)(uint64_t first, uint step, bool shifted) {
    uint skew = shifted ? K_OF_STREAM(_skew)(first) : 0u;
    uint64_t address = K_STREAM.address + first * K_STREAM_SIZE - skew;
    [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++) {
        uint raw[K_STREAM_WORDS + K_STREAM_CHUNK];
        uint64_t pack_address = address + pack * step * K_STREAM_SIZE;
        [[unroll]] for (uint w = 0; w <= K_STREAM_WORDS; w += K_STREAM_CHUNK) {
            uvec4 chunk = uvec4(0);
            if (shifted || w < K_STREAM_WORDS)
                chunk = vkp_load_chunk(pack_address + 4 * w, K_STREAM_CHUNK);
            [[unroll]] for (uint c = 0; c < K_STREAM_CHUNK; c++)
                raw[w + c] = chunk[c];
        }
        [[unroll]] for (uint by = K_STREAM_CHUNK / 2; by > 0; by /= 2) {
            [[unroll]] for (uint w = 0; w < K_STREAM_WORDS + by; w++)
                raw[w] = (skew & (4 * by)) != 0 ? raw[w + by] : raw[w];
        }
        [[unroll]] for (uint w = 0; w < K_STREAM_WORDS; w++) {
            uint word = raw[w];
            if (shifted && K_STREAM_UNIT < 4)
                word = uint(packUint2x32(uvec2(word, raw[w + 1])) >> (8 * (skew % 4)));
            K_OF_STREAM(_words)[pack][w] = word;
        }
    }
}

K_OF_STREAM(_type) K_OF_STREAM(_fetched)(uint pack, uint item) {
    K_OF_STREAM(_type) element = K_OF_STREAM(_type)(0);
    [[unroll]] for (uint i = 0; i < K_STREAM_SIZE / K_STREAM_UNIT; i++) {
        uint byte = item * K_STREAM_SIZE + i * K_STREAM_UNIT;
        vkp_set_word(element, i, K_OF_STREAM(_words)[pack][byte / 4] >> (8 * (byte % 4)));
    }
    return element;
}

#undef K_OF_STREAM
#undef K_STREAM_WORDS
#undef K_STREAM
#undef K_STREAM_SIZE
#undef K_STREAM_UNIT
#undef K_STREAM_CHUNK
