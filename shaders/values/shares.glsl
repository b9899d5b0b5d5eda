// An element's value is its share in each of the pass's reductions.
#input $steps[]

K_VALUE k_value_of(const k_element e, const Position i) {
    K_VALUE shares;
#for $step in $steps
#if ${step.is_fold}
    k_s${step.position}_compute(i
#for $wire in $step.wires
        , e.${wire.name}
#endfor
        , shares.of${step.position});
#endif
#endfor
    return shares;
}
