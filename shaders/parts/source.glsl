// A stage's input: element i of every view in K_EACH_STREAM, read through k_indices if K_INDEXED,
// and turned into a K_VALUE by K_VALUE_OF. K_PASS(e) lists an element's parts as an expression's
// arguments. If K_PACK is defined, elements can also be fetched in batches (see stream.glsl).

#define K_PART(stream) VKP_JOIN(stream, _type) stream;
struct k_element {
    K_EACH_STREAM(K_PART)
#if K_INDEXED
    K_PART(k_input)
#endif
#if K_HAS_NO_STREAM
    bool nothing;
#endif
};

#if K_INDEXED
bool k_exists(k_element e) { return uint64_t(e.k_indices) < k_input.count; }
#endif

void k_follow_index(inout k_element e, uint64_t i) {
#if K_INDEXED
    e.k_input = VKP_AT(k_input_type, vkp_checked_address(k_input, uint64_t(e.k_indices), i));
#endif
}

#define K_STREAM_AT(stream, first, offset) \
    VKP_AT(VKP_JOIN(stream, _type), vkp_address(stream, first, offset))

k_element k_element_at(uint64_t first, uint offset) {
    k_element e;
#define K_LOAD(stream) e.stream = K_STREAM_AT(stream, first, offset);
    K_EACH_STREAM(K_LOAD)
    k_follow_index(e, first + offset);
    return e;
}

K_VALUE k_value(k_element e, uint64_t i) {
#if K_INDEXED
    if (!k_exists(e))
        return K_ZERO;
#endif
    return K_VALUE_OF(e, i);
}

K_VALUE k_value_at(uint64_t first, uint offset) {
    return k_value(k_element_at(first, offset), first + offset);
}

#ifdef K_PACK

#define K_AND_PACKED(stream) &&VKP_JOIN(stream, _is_packed)()
bool k_is_packed() { return true K_EACH_STREAM(K_AND_PACKED); }

#define K_AND_ALIGNED(stream) &&VKP_JOIN(stream, _skew)(first) == 0
bool k_is_aligned(uint64_t first) { return k_is_packed() K_EACH_STREAM(K_AND_ALIGNED); }

// Whether a shifted fetch stays within the views: it reads up to 16 bytes more on either side.
bool k_has_margins(uint64_t first, uint length) {
    return first >= K_MARGIN && first + length + K_MARGIN <= k_count;
}

#define K_FETCH(stream) VKP_JOIN(stream, _fetch)(first, step, shifted);
void k_fetch(uint64_t first, uint step, bool shifted) { K_EACH_STREAM(K_FETCH) }

K_VALUE k_fetched_value(uint pack, uint item, uint64_t i) {
    k_element e;
#define K_TAKE(stream) e.stream = VKP_JOIN(stream, _fetched)(pack, item);
    K_EACH_STREAM(K_TAKE)
    k_follow_index(e, i);
    return k_value(e, i);
}

#endif
