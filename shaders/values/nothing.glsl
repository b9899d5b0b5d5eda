// The stage stores no values, or copies records by itself.
K_VALUE k_value_of(const k_element e, const Position i) { return K_VALUE(0); }
