// Runs a pass's steps on an element whose streams are loaded. Each view that a step writes is one
// more field of the element, and is stored unless its address is null.
#input $steps[]     whether each is_fold, and its wires: the fields that it takes and gives
#input $produced[]  those views: name and type
#input $aliases[]   the stage's own streams: name, type, and the field that each is
#input $pack

void k_produce(inout k_element e, const Position i) {
#for $step in $steps
#if !${step.is_fold}
    k_s${step.position}_compute(i
#for $wire in $step.wires
        , e.${wire.name}
#endfor
        );
#endif
#endfor
#for $alias in $aliases
    e.${alias.name} = ${alias.type.from_bits}(e.${alias.field});
#endfor
}

#for $view in $produced
bool ${view.name}_is_stored() { return !vkp_is_null(${view.name}.address) ; }
#endfor

bool k_stores_any() {
    return false
#for $view in $produced
        || ${view.name}_is_stored()
#endfor
        ;
}

// An element, without storing any part of it.
k_element k_peek_at(const Position first, const uint offset) {
    k_element e = k_loaded_at(first, offset);
    k_produce(e, first + offset);
    K_FOLLOW_INDEX(e, first + offset);
    return e;
}

void k_complete(inout k_element e, const Position first, const uint offset) {
    k_produce(e, first + offset);
#for $view in $produced
    if (${view.name}_is_stored())
        VKP_AT(${view.type}, vkp_element_after(${view.name}, first, offset)) = e.${view.name};
#endfor
    K_FOLLOW_INDEX(e, first + offset);
}

k_element k_element_at(const Position first, const uint offset) {
    k_element e = k_loaded_at(first, offset);
    k_complete(e, first, offset);
    return e;
}

#if $pack > 0
#for $view in $produced
${view.type} ${view.name}_pack[$pack];
#endfor

// The same for an item of a pack. They must come in order.
void k_complete_in_pack(inout k_element e, const Position i, const uint item) {
    k_produce(e, i);
#for $view in $produced
    ${view.name}_pack[item] = e.${view.name};
    if (item == $pack - 1 && ${view.name}_is_stored())
        ${view.name}_store_pack(i - item, ${view.name}_pack);
#endfor
    K_FOLLOW_INDEX(e, i);
}
#endif
