// The rest of a call of such a function for the element e at i. See parts/element_parameters.glsl.
#input $parameters[]  also whether each is_bits in the element
#input $segment_operands[]
#input $names_position
#input $names_number
#for $parameter in $parameters
#if ${parameter.is_bits}
        , ${parameter.type.from_bits}(e.${parameter.name})
#else
        , e.${parameter.name}
#endif
#endfor
#for $operand in $segment_operands
        , VKP_AT(${operand.type}, vkp_choose(${operand.name}.count > 0, vkp_element(${operand.name}, K_SEGMENT_OF(i)), vkp_spare()))
#endfor
#if $names_position
        , SignedPosition(K_POSITION_IN_SEGMENT(i))
#endif
#if $names_number
        , SignedPosition(K_SEGMENT_OF(i))
#endif
        );
