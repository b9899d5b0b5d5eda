// Stores K_VALUEs in a view like k_output.
#input $output         the type of its elements
#input $stores_fields  it holds the user's struct as C would lay it out
#input $fields[]       of that struct: name, type and offset
#input $output_chunk   the words that one store of a pack writes; 0 if packs are not stored
#input k_output

#if $stores_fields
void k_store(const vkp_view view, const Position i, const K_VALUE value) {
#for $field in $fields
    VKP_AT(${field.type}, vkp_advance(vkp_element(view, i), ${field.offset})) = ${field.type}(value.${field.name});
#endfor
}
#else
#define K_RESULT K_VALUE
#include "parts/finish.glsl"
void k_store(const vkp_view view, const Position i, const K_VALUE value) { VKP_AT($output, vkp_element(view, i)) = k_finish(value, i); }
#endif

#if $output_chunk > 0
#define K_STORES_PACKS

bool k_output_is_aligned() {
    return k_output.stride == ${output.size} && vkp_low_bits(k_output.address) % (4 * $output_chunk) == 0;
}

// The reverse of a fetch in parts/batches.glsl.
void k_store_pack(const Position first, const K_VALUE values[K_PACK]) {
    uint raw[K_PACK * ${output.size} / 4];
    [[unroll]] for (uint item = 0; item < K_PACK; item++) {
        $output element = k_finish(values[item], first + item);
        [[unroll]] for (uint w = 0; w < ${output.words}; w++) {
            uint byte = item * ${output.size} + w * ${output.word_size};
            uint word = vkp_word(element, w) << (8 * (byte % 4));
            raw[byte / 4] = byte % 4 == 0 ? word : raw[byte / 4] | word;
        }
    }
    Address at = vkp_skip(k_output.address, first, ${output.size});
    [[unroll]] for (uint word = 0; word < K_PACK * ${output.size} / 4; word += $output_chunk) {
        uvec4 chunk = uvec4(0);
        [[unroll]] for (uint w = 0; w < $output_chunk; w++)
            chunk[w] = raw[word + w];
        vkp_store_${output_chunk}_words(vkp_advance(at, 4 * word), chunk);
    }
}
#endif
