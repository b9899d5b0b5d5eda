// Declares the struct K_STRUCT, and its words as vkprim/words.glsl describes them.
#input $fields[]  name, type, and the field's words from first_word to end_word

struct K_STRUCT {
#for $field in $fields
    ${field.type.promoted} ${field.name};
#endfor
};

uint vkp_word(const K_STRUCT value, const uint i) {
#for $field in $fields
    if (i < ${field.end_word}) return vkp_word(${field.type.promoted}(value.${field.name}), i - ${field.first_word});
#endfor
    return 0;
}

void vkp_set_word(inout K_STRUCT value, const uint i, const uint word) {
#for $field in $fields
    if (i >= ${field.first_word} && i < ${field.end_word}) vkp_set_word(value.${field.name}, i - ${field.first_word}, word);
#endfor
}
