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
    uint raw[K_OUTPUT_CHUNKS * K_OUTPUT_CHUNK];
    VKP_UNROLL(K_PACK, item, {
        K_OUTPUT element = k_finish(values[item], int64_t(first + item));
        VKP_UNROLL(K_OUTPUT_UNITS, i, {
            const uint byte = item * K_OUTPUT_SIZE + i * K_OUTPUT_UNIT;
            uint word = vkp_word(element, i) << (8 * (byte % 4));
            raw[byte / 4] = byte % 4 == 0 ? word : raw[byte / 4] | word;
        })
    })
    uint64_t address = k_output.address + first * K_OUTPUT_SIZE;
    VKP_UNROLL(K_OUTPUT_CHUNKS, c, {
        uvec4 chunk = uvec4(0);
        VKP_UNROLL(K_OUTPUT_CHUNK, w, chunk[w] = raw[c * K_OUTPUT_CHUNK + w])
        vkp_store_chunk(address + 4 * K_OUTPUT_CHUNK * c, K_OUTPUT_CHUNK, chunk);
    })
}

#endif
