// The rest of the declaration of a user's function of an element, after its position.
#input $parameters[]        x and the operands: the name of each one's part of an element, and its type
#input $segment_operands[]  name and type
#input $names_position
#input $names_number
#for $parameter in $parameters
    , ${parameter.type} ${parameter.name}
#endfor
#for $operand in $segment_operands
    , ${operand.type} ${operand.name}_value
#endfor
#if $names_position
    , SignedPosition position
#endif
#if $names_number
    , SignedPosition number
#endif
    );
