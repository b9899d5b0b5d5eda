// The rest of the parameters of a map or a condition, and the start of its body.
#input $element
#input $declared_element
#input $operands[]
#if ${element.given}
    , const $element vkp_x
#endif
#for $operand in $operands
    , const ${operand.type} vkp_operand${operand.position}
#endfor
    ) {
    SignedPosition i = SignedPosition(vkp_position = vkp_i);
#if ${element.given}
    $declared_element x = $declared_element(${element.decode}(vkp_x));
#endif
#for $operand in $operands
    ${operand.declared} ${operand.name} = ${operand.declared}(${operand.type.decode}(vkp_operand${operand.position}));
#endfor
