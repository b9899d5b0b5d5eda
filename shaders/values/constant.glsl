// Every element has the same value.
#input k_constant
K_VALUE k_value_of(const k_element e, const Position i) { return K_VALUE(k_constant); }
