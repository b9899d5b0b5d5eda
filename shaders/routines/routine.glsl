// The shader that one routine is compiled in. compile/routines.c says when each is used. A routine
// is written as K_ROUTINE, and takes one or two scalars.
#input $name      of its function
#input $file      in this folder
#input $operand
#input $operands  how many
#include "program/prelude.glsl"
#define K_ROUTINE $name
#include "routines/$file.glsl"

#roots
// The compiler drops a function that main does not call. This main is never run.
void main() {
#if $operands == 1
    K_ROUTINE($operand(0));
#else
    K_ROUTINE($operand(0), $operand(0));
#endif
}
