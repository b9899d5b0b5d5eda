// An operator is a K_STATE of K_STATE_WORDS words with k_identity and k_combine, k_enter, which
// turns element i's K_VALUE into a state, and k_leave, which turns a state back.
// Here the state is the value itself, and k_identity and k_combine are generated.
#define K_STATE K_VALUE

K_STATE k_enter(K_VALUE value, uint64_t i) { return value; }
K_VALUE k_leave(K_STATE state) { return state; }
