/* vkprim: Vulkan compute primitives. This header includes all the others. */
#ifndef VKPRIM_VKPRIM_H
#define VKPRIM_VKPRIM_H

#include <vkprim/accumulate.h>
#include <vkprim/adopt.h>
#include <vkprim/bit_count.h>
#include <vkprim/buffer.h>
#include <vkprim/cache.h>
#include <vkprim/context.h>
#include <vkprim/expand.h>
#include <vkprim/external.h>
#include <vkprim/fusion.h>
#include <vkprim/gather.h>
#include <vkprim/kernel.h>
#include <vkprim/map.h>
#include <vkprim/merger.h>
#include <vkprim/reduce.h>
#include <vkprim/result.h>
#include <vkprim/runs.h>
#include <vkprim/scan.h>
#include <vkprim/scatter.h>
#include <vkprim/search.h>
#include <vkprim/segments.h>
#include <vkprim/select.h>
#include <vkprim/sort.h>
#include <vkprim/top_k.h>
#include <vkprim/types.h>

#endif
