// A stage's input. Element i has a part from each stream, and with indices also the input's element
// that its index names. A file of values/ turns the element into a K_VALUE.
#input $value        the type of K_VALUE; none for the user's struct
#input $fields[]     of that struct
#input $value_from   the file's name in values/
#input $streams[]    the views that are read in step: name, type, and chunk for parts/batches.glsl
#input $indexed      the type of the input if it is read through the stream k_indices
#input $pack         0 if the stage takes its elements one by one
#input $steps[]      of a pass, which make the element's parts from other streams; see parts/feed.glsl
#input $produced[]
#input $aliases[]
#input $folds[]
#input $locates      the stage asks which segment an element is in
#input k_count

#if ${value.given}
#define K_VALUE $value
K_VALUE k_zero() { return K_VALUE(0); }
#elif $folds > 0
#include "parts/shares.glsl"
#else
#define K_VALUE k_accumulator
#define K_STRUCT k_accumulator
#include "parts/struct.glsl"

K_VALUE k_zero() {
    K_VALUE zero;
#for $field in $fields
    zero.${field.name} = ${field.type.promoted}(0);
#endfor
    return zero;
}
#endif

#if ${value.components} == 1
#define K_COMPONENT(vector, c) vector
#else
#define K_COMPONENT(vector, c) vector[c]
#endif

struct k_element {
#for $stream in $streams
    ${stream.type} ${stream.name};
#endfor
#for $view in $produced
    ${view.type} ${view.name};
#endfor
#for $alias in $aliases
    ${alias.type} ${alias.name};
#endfor
#if ${indexed.given}
    $indexed k_input;
#elif $streams == 0
    bool nothing;
#endif
};

#if ${indexed.given}
#include "parts/bad_indices.glsl"
bool k_exists(const k_element e) { return Position(e.k_indices) < k_input.count; }

void k_follow_index(inout k_element e, const Position i) {
    e.k_input = VKP_AT($indexed, vkp_checked_element(k_input, Position(e.k_indices), i));
}
#define K_FOLLOW_INDEX(e, i) k_follow_index(e, i)
#else
#define K_FOLLOW_INDEX(e, i)
#endif

#if $pack > 0
#define K_PACK $pack
#include "parts/packs.glsl"
#endif
#if $steps > 0
#define K_IS_FED
#define K_LOADED_AT k_loaded_at
#define K_PEEK_AT k_peek_at
#else
#define K_LOADED_AT k_element_at
#define K_PEEK_AT k_element_at
#endif

k_element K_LOADED_AT(const Position first, const uint offset) {
    k_element e;
#for $stream in $streams
    e.${stream.name} = VKP_AT(${stream.type}, vkp_element_after(${stream.name}, first, offset));
#endfor
#if ${indexed.given} && $steps == 0
    k_follow_index(e, first + offset);
#endif
    return e;
}

#if $steps > 0
#include "parts/feed.glsl"
#endif
#if $pack > 0
#include "parts/batches.glsl"
#endif
#if $locates
#include "parts/locating.glsl"
#endif
#include "values/$value_from.glsl"

// The value of an element. One whose index is bad has the value 0.
#if ${indexed.given}
#define K_VALUE_OF k_value_if_it_exists
K_VALUE k_value_if_it_exists(const k_element e, const Position i) {
    if (!k_exists(e))
        return k_zero();
    return k_value_of(e, i);
}
#else
#define K_VALUE_OF k_value_of
#endif

K_VALUE k_value_at(const Position first, const uint offset) { return K_VALUE_OF(k_element_at(first, offset), first + offset); }
