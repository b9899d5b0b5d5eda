// The part that operators share whose state is the value itself.
#define K_STATE K_VALUE

K_STATE k_enter(const K_VALUE value, const Position i) { return value; }
K_VALUE k_leave(const K_STATE state) { return state; }
