// The user's body, in the form where element i of each view that it walks is a variable.
#input $walked[]  those views: number, type, and whether the body is_read or is_written
#input k_count

spirv_instruction(set = "k_body", id = 1) void k_body(Position i, Position count);
#for $view in $walked
spirv_instruction(set = "k_put${view.number}", id = 1) void k_put${view.number}(${view.type} value);
spirv_instruction(set = "k_get${view.number}", id = 1) ${view.type} k_get${view.number}();
#endfor

void k_compute(const Position i
#for $view in $walked
#if ${view.is_read}
    , const ${view.type.bits} before${view.number}
#endif
#endfor
#for $view in $walked
#if ${view.is_written}
    , out ${view.type.bits} after${view.number}
#endif
#endfor
    ) {
#for $view in $walked
#if ${view.is_read}
    k_put${view.number}(${view.type.from_bits}(before${view.number}));
#endif
#endfor
    k_swap_faults();
    k_body(i, k_count);
    k_swap_faults();
#for $view in $walked
#if ${view.is_written}
    after${view.number} = ${view.type.to_bits}(k_get${view.number}());
#endif
#endfor
}
