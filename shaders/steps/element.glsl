// The rest of the parameters of k_compute for a step with a source, and the start of its body,
// which leaves the element's K_VALUE in `value`.
#input $streams[]
#input $indexed
#for $stream in $streams
    , const ${stream.type.bits} ${stream.name}_bits
#endfor
    K_RESULT_PARAMETER) {
    k_swap_faults();
    k_element e;
#for $stream in $streams
    e.${stream.name} = ${stream.type.from_bits}(${stream.name}_bits);
#endfor
#if ${indexed.given}
    k_follow_index(e, i);
#endif
    K_VALUE value = K_VALUE_OF(e, i);
    k_swap_faults();
