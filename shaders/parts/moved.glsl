// What select and scatter move: the source's values, or the records of k_records as they are.
#input $moves_records
#include "parts/source.glsl"

#if $moves_records
#include "parts/units.glsl"
void k_move(const Address to, const k_element e, const Position i) { k_copy_record(to, vkp_element(k_records, i)); }
#else
void k_move(const Address to, const k_element e, const Position i) { VKP_AT(K_VALUE, to) = K_VALUE_OF(e, i); }
#endif
