// An element's value is the input, converted.
#input $value
#input $loaded  the input's type, or that of its bits
K_VALUE k_value_of(const k_element e, const Position i) { return ${value.convert}(${loaded.decode}(e.k_input)); }
