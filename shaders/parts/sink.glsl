// Stores K_VALUEs in a view like k_output.
#input $output         the type of its elements
#input $stores_fields  it holds the user's struct as C would lay it out
#input $fields[]       of that struct: name, type and offset
#input $stores_packs   k_output is among the views of parts/packs.glsl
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

#if $stores_packs
#define K_STORES_PACKS

void k_store_pack(const Position first, const K_VALUE values[K_PACK]) {
    $output elements[K_PACK];
    [[unroll]] for (uint item = 0; item < K_PACK; item++)
        elements[item] = k_finish(values[item], first + item);
    k_output_store_pack(first, elements);
}
#endif
