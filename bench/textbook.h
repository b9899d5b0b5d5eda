/* The textbook shader as a contender, in plain Vulkan. It runs one u32 sum. */
#ifndef BENCH_TEXTBOOK_H
#define BENCH_TEXTBOOK_H

#include "device.h"

contender textbook_shader(device *on);

#endif
