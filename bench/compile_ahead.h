/* Compiling takes longer than measuring, and a GPU's clock falls meanwhile. So the cases' shaders
 * are compiled before the first of them runs, on all cores. The context keeps them. */
#ifndef BENCH_COMPILE_AHEAD_H
#define BENCH_COMPILE_AHEAD_H

#include "cases.h"
#include "device.h"

/* sizes has an entry for each of the cases: those at which it will run. Failures are ignored, as
 * the case itself meets them again and reports them. */
void compile_ahead(device *on, dataset *data, const size_set *sizes);

#endif
