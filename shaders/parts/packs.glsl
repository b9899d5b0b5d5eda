// Wide stores, the reverse of a fetch in parts/batches.glsl.
#input $packed[]  the views: name, type, and chunk, which is the words that one store writes

#for $view in $packed
bool ${view.name}_is_aligned() {
    return ${view.name}.stride == ${view.type.size} && vkp_low_bits(${view.name}.address) % (4 * ${view.chunk}) == 0;
}

void ${view.name}_store_pack(const Position first, const ${view.type} elements[K_PACK]) {
    uint raw[K_PACK * ${view.type.size} / 4];
    [[unroll]] for (uint item = 0; item < K_PACK; item++) {
        [[unroll]] for (uint w = 0; w < ${view.type.words}; w++) {
            uint byte = item * ${view.type.size} + w * ${view.type.word_size};
            uint word = vkp_word(elements[item], w) << (8 * (byte % 4));
            raw[byte / 4] = byte % 4 == 0 ? word : raw[byte / 4] | word;
        }
    }
    Address at = vkp_skip(${view.name}.address, first, ${view.type.size});
    [[unroll]] for (uint word = 0; word < K_PACK * ${view.type.size} / 4; word += ${view.chunk}) {
        uvec4 chunk = uvec4(0);
        [[unroll]] for (uint w = 0; w < ${view.chunk}; w++)
            chunk[w] = raw[word + w];
        vkp_store_${view.chunk}_words(vkp_advance(at, 4 * word), chunk);
    }
}
#endfor
