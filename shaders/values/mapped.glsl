// An element's value is the result of the user's map.
#input $parameters[]  x and the operands: the name of each one's part of an element, and its type

spirv_instruction(set = "k_map", id = 1) K_VALUE k_map(Position i
#for $parameter in $parameters
    , ${parameter.type} ${parameter.name}
#endfor
    );

K_VALUE k_value_of(const k_element e, const Position i) {
    return k_map(i
#for $parameter in $parameters
        , e.${parameter.name}
#endfor
        );
}
