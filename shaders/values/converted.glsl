// An element's value is the input, converted.
K_VALUE k_value_of(const k_element e, const Position i) { return K_VALUE(e.k_input); }
