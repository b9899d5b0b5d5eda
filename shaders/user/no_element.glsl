// The rest of a call of a map or a condition that is never run.
#input $element
#input $operands[]
#if ${element.given}
    , $element(0)
#endif
#for $operand in $operands
    , ${operand.type}(0)
#endfor
    );
