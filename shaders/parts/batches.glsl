// Wide loads from the streams. A pack is K_PACK adjacent elements, and a batch is K_BATCH packs that
// lie `step` elements apart. A batch is kept as raw words, so narrow elements cost few registers.
#input $pack
#input $batch
#input $streams[]  name, type, and chunk: the words that one load brings
#input $indexed
#input $produced[]
#input $margin     the elements that cover 16 bytes in the narrowest stream
#define K_BATCH $batch

#for $stream in $streams
#define K_WORDS ($pack * ${stream.type.size} / 4)
uint ${stream.name}_words[K_BATCH][K_WORDS];

// How many bytes an element lies after the start of its chunk.
uint ${stream.name}_skew(const Position i) {
    return (vkp_low_bits(${stream.name}.address) + uint(i) * ${stream.type.size}) % (4 * ${stream.chunk});
}

// The chunk that starts skew bytes into low and goes on in high.
uvec4 ${stream.name}_slide(uvec4 low, uvec4 high, const uint skew) {
#if ${stream.chunk} == 4
    bvec4 by_two = bvec4((skew & 8) != 0);
    low = mix(low, uvec4(low.zw, high.xy), by_two);
    high = mix(high, high.zwzw, by_two);
#elif ${stream.chunk} == 2
    low = uvec4(low.xy, high.xy);
#else
    low = uvec4(low.x, high.xxx);
#endif
#if ${stream.type.word_size} == 4
    return mix(low, uvec4(low.yzw, high.x), bvec4((skew & 4) != 0));
#else
    bool by_one = (skew & 4) != 0;
    low = mix(low, uvec4(low.yzw, high.x), bvec4(by_one));
    uvec4 above = uvec4(low.yzw, mix(high.x, high.y, by_one));
    uint bits = 8 * (skew % 4);
    return low >> bits | above << 1 << (31 - bits);
#endif
}

// A shifted fetch takes the aligned chunks around each pack, and slides them into place. A pack that
// starts past the length repeats the first.
void ${stream.name}_fetch(const Position first, const uint step, const uint length, const bool shifted) {
    uint skew = shifted ? ${stream.name}_skew(first) : 0u;
    Address start = vkp_retreat(vkp_skip(${stream.name}.address, first, ${stream.type.size}), skew);
    [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++) {
        Address at = vkp_advance(start, (pack * step < length ? pack * step : 0u) * ${stream.type.size});
        uvec4 next = vkp_load_${stream.chunk}_words(at);
        [[unroll]] for (uint word = 0; word < K_WORDS; word += ${stream.chunk}) {
            uvec4 chunk = next;
            if (shifted || word + ${stream.chunk} < K_WORDS)
                next = vkp_load_${stream.chunk}_words(vkp_advance(at, 4 * (word + ${stream.chunk})));
            if (shifted)
                chunk = ${stream.name}_slide(chunk, next, skew);
            [[unroll]] for (uint w = 0; w < ${stream.chunk}; w++)
                ${stream.name}_words[pack][word + w] = chunk[w];
        }
    }
}
#undef K_WORDS
#endfor

// Whether no stream has gaps between its elements.
bool k_is_packed() {
    return true
#for $stream in $streams
        && ${stream.name}.stride == ${stream.type.size}
#endfor
        ;
}

// Whether a pack that starts here can be fetched without a shift, and what it produces be stored.
bool k_is_aligned(const Position first) {
    return k_is_packed() && (0u
#for $stream in $streams
        | ${stream.name}_skew(first)
#endfor
        ) == 0
#for $view in $produced
        && ${view.name}_is_aligned()
#endfor
        ;
}

// Whether a shifted fetch stays within the views. It reads up to 16 bytes more on either side.
bool k_has_margins(const Position first, const uint length) { return $produced == 0 && first >= $margin && first + length + $margin <= k_count; }

void k_fetch(const Position first, const uint step, const uint length, const bool shifted) {
#for $stream in $streams
    ${stream.name}_fetch(first, step, length, shifted);
#endfor
}

// Whether each pack of a batch is either whole or missing. length counts from the batch's start.
bool k_has_whole_packs(const uint step, const uint length) { return length > K_BATCH * step || ((length - 1) & (step - 1)) >= K_PACK - 1; }

// Element i, which is that item of that pack in the batch that was last fetched.
k_element k_fetched(const uint pack, const uint item, const Position i) {
    k_element e;
#for $stream in $streams
#if ${stream.type.size} == 4 && ${stream.type.words} == 1
    e.${stream.name} = ${stream.type.from_bits}(${stream.name}_words[pack][item]);
#else
    e.${stream.name} = ${stream.type}(0);
    [[unroll]] for (uint w = 0; w < ${stream.type.words}; w++) {
        uint byte = item * ${stream.type.size} + w * ${stream.type.word_size};
        vkp_set_word(e.${stream.name}, w, ${stream.name}_words[pack][byte / 4] >> (8 * (byte % 4)));
    }
#endif
#endfor
#ifdef K_IS_FED
    k_complete_in_pack(e, i, item);
#elif ${indexed.given}
    k_follow_index(e, i);
#endif
    return e;
}
