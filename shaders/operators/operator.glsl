// How a stage combines its K_VALUEs. Each file in this folder defines:
//   K_STATE                       what is carried along, of $state_words words
//   K_STATE k_identity()
//   K_STATE k_combine(a, b)       a is the earlier
//   K_STATE k_enter(value, i)     the state of element i alone
//   K_VALUE k_leave(state)
// It also defines K_IS_PLAIN if k_combine commutes, and may be given any bits.
#input $operator  the file's name
#include "operators/$operator.glsl"
