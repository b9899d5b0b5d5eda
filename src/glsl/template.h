/* Turns a template and its inputs into plain GLSL. A template is GLSL with the usual #include,
 * #define and #if, which are all resolved here, and with these additions:
 *
 *   #input $name  what it is     An input from C. Using one that is not listed is an error, and so
 *                                is listing one that C did not set.
 *   #input $name[]  what they are    A list, which may be empty. $name is its length.
 *   #input k_name  what it is    An argument of the stage: a global, read at run time.
 *   $name, ${name.attribute}     A placeholder.
 *   #for $item in $name ... #endfor    Repeats lines. ${item.position} counts from 0. The list may
 *                                be an item's own, as in $item.name.
 *   #kind $item                  The stage that the item describes. Its k_ names get the item's
 *                                position, and its K_ macros end with it.
 *   #step $item                  The same within a kind, which calls step 2's k_name as k_s2_name.
 *   #emit text                   Keeps a directive for the real preprocessor.
 *   #roots                       What follows is the shader's purpose. Of the declarations before
 *                                it, only those are kept that it needs.
 *
 * Comments are dropped, except those that start with three slashes. */
#ifndef VKPI_GLSL_TEMPLATE_H
#define VKPI_GLSL_TEMPLATE_H

#include "base/text.h"
#include "glsl/inputs.h"
#include "glsl/pruning.h"

/* Appends the shader. */
vkp_result vkpi_expand_template(vkpi_text *out, const char *file, const vkpi_inputs *inputs,
                                vkpi_overloads overloads);

#endif
