/* Compiled shaders, kept between runs in one bounded file under XDG_CACHE_HOME. The cache only
 * saves time, so trouble with it is never a failure. */
#ifndef TOOL_SHADER_CACHE_H
#define TOOL_SHADER_CACHE_H

#include <vkprim/context.h>

void shader_cache_load(vkp_context *context);

/* Adds what the context compiled, if anything, to what the file holds by now. */
void shader_cache_save(vkp_context *context);

#endif
