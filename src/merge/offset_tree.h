/* The tree through which a workgroup finds its stage; shaders/program/program.glsl descends it. */
#ifndef VKPI_MERGE_OFFSET_TREE_H
#define VKPI_MERGE_OFFSET_TREE_H

#include "glsl/layout.h"

#include <stddef.h>

/* Sets push's depth and top_count, and returns how many entries the levels below the top have. */
size_t vkpi_tree_shape(vkpi_push *push, uint32_t stage_count, uint32_t push_size);

/* The entries of a level, where 0 is the top and depth has one for each stage, then padding. */
uint32_t *vkpi_tree_level(vkpi_push *push, char *table, uint32_t level, size_t *count);

/* Pads the leaves, which hold each stage's first workgroup, and derives the levels above. */
void vkpi_tree_complete(vkpi_push *push, char *table, uint32_t stage_count);

#endif
