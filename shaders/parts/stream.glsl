// Wide loads from one input view, K_STREAM, whose other macros vkpi_emit_packing describes. A batch
// is K_BATCH packs, step elements apart, of K_PACK adjacent elements. It is kept as raw words, so
// narrow elements cost few registers.
#define K_OF_STREAM(suffix) VKP_JOIN(K_STREAM, suffix)

uint K_OF_STREAM(_words)[K_BATCH][K_STREAM_CHUNKS * K_STREAM_CHUNK];

bool K_OF_STREAM(_is_packed)() { return K_STREAM.stride == K_STREAM_SIZE; }

uint K_OF_STREAM(_skew)(uint64_t first) {
    return (uint(K_STREAM.address) + uint(first) * K_STREAM_SIZE) % (4 * K_STREAM_CHUNK);
}

// The chunk that starts skew bytes into low and goes on in high.
uvec4 K_OF_STREAM(_slide)(uvec4 low, uvec4 high, uint skew) {
#if K_STREAM_CHUNK == 4
    bvec4 by_two = bvec4((skew & 8) != 0);
    low = mix(low, uvec4(low.zw, high.xy), by_two);
    high = mix(high, high.zwzw, by_two);
#else
    low = K_STREAM_CHUNK == 2 ? uvec4(low.xy, high.xy) : uvec4(low.x, high.xxx);
#endif
    bvec4 by_one = bvec4((skew & 4) != 0);
    low = mix(low, uvec4(low.yzw, high.x), by_one);
#if K_STREAM_UNIT < 4
    uvec4 above = uvec4(low.yzw, mix(high.x, high.y, by_one.x));
    VKP_UNROLL(K_STREAM_CHUNK, w,
               low[w] = uint(packUint2x32(uvec2(low[w], above[w])) >> (8 * (skew % 4))))
#endif
    return low;
}

// A shifted fetch takes the aligned chunks around each pack and slides them into place.
void K_OF_STREAM(_fetch)(uint64_t first, uint step, bool shifted) {
    uint skew = shifted ? K_OF_STREAM(_skew)(first) : 0u;
    uint64_t address = K_STREAM.address + first * K_STREAM_SIZE - skew;
    VKP_UNROLL(K_BATCH, pack, {
        uint64_t pack_address = address + pack * step * K_STREAM_SIZE;
        uvec4 next = vkp_load_chunk(pack_address, K_STREAM_CHUNK);
        VKP_UNROLL(K_STREAM_CHUNKS, c, {
            uvec4 chunk = next;
            if (shifted || c + 1 < K_STREAM_CHUNKS)
                next = vkp_load_chunk(pack_address + 4 * K_STREAM_CHUNK * (c + 1), K_STREAM_CHUNK);
            if (shifted)
                chunk = K_OF_STREAM(_slide)(chunk, next, skew);
            VKP_UNROLL(K_STREAM_CHUNK, w,
                       K_OF_STREAM(_words)[pack][c * K_STREAM_CHUNK + w] = chunk[w])
        })
    })
}

K_OF_STREAM(_type) K_OF_STREAM(_fetched)(uint pack, uint item) {
    K_OF_STREAM(_type) element = K_OF_STREAM(_type)(0);
    VKP_UNROLL(K_STREAM_UNITS, i, {
        uint byte = item * K_STREAM_SIZE + i * K_STREAM_UNIT;
        vkp_set_word(element, i, K_OF_STREAM(_words)[pack][byte / 4] >> (8 * (byte % 4)));
    })
    return element;
}

#undef K_OF_STREAM
#undef K_STREAM
#undef K_STREAM_SIZE
#undef K_STREAM_UNIT
#undef K_STREAM_UNITS
#undef K_STREAM_CHUNK
#undef K_STREAM_CHUNKS
