// A stage's output: a K_VALUE passes through k_finish into a view of K_OUTPUT. A struct that is
// stored as it is has no K_OUTPUT but k_store_fields. If K_OUTPUT_CHUNK is defined, K_PACK adjacent
// elements can be stored at once, the reverse of stream.glsl.

void k_store(vkp_view view, uint64_t i, K_VALUE value) {
#ifdef K_OUTPUT
    VKP_AT(K_OUTPUT, vkp_address(view, i)) = k_finish(value, int64_t(i));
#else
    k_store_fields(vkp_address(view, i), value);
#endif
}

#ifdef K_OUTPUT_CHUNK

bool k_output_is_aligned() {
    return k_output.stride == K_OUTPUT_SIZE && uint(k_output.address) % (4 * K_OUTPUT_CHUNK) == 0;
}

void k_store_pack(uint64_t first, K_VALUE values[K_PACK]) {
    const uint words = K_PACK * K_OUTPUT_SIZE / 4;
    uint raw[words];
    [[unroll]] for (uint item = 0; item < K_PACK; item++) {
        K_OUTPUT element = k_finish(values[item], int64_t(first + item));
        [[unroll]] for (uint i = 0; i < K_OUTPUT_SIZE / K_OUTPUT_UNIT; i++) {
            uint byte = item * K_OUTPUT_SIZE + i * K_OUTPUT_UNIT;
            uint word = vkp_word(element, i) << (8 * (byte % 4));
            raw[byte / 4] = byte % 4 == 0 ? word : raw[byte / 4] | word;
        }
    }
    [[unroll]] for (uint w = 0; w < words; w += K_OUTPUT_CHUNK) {
        uvec4 chunk = uvec4(0);
        [[unroll]] for (uint c = 0; c < K_OUTPUT_CHUNK; c++)
            chunk[c] = raw[w + c];
        vkp_store_chunk(k_output.address + first * K_OUTPUT_SIZE + 4 * w, K_OUTPUT_CHUNK, chunk);
    }
}

#endif
