/* The files of shaders/, embedded at build time. */
#ifndef VKPI_GLSL_TEMPLATES_H
#define VKPI_GLSL_TEMPLATES_H

#include "base/text.h"

typedef struct vkpi_template {
    const char *name;
    const char *text;
} vkpi_template;

/* Ends with a null name. */
extern const vkpi_template vkpi_templates[];

/* Stands for a kind's number in its text, until a program gives it one. */
#define VKPI_KIND_MARK "\x01"

/* Appends GLSL with its #include lines expanded and its k_ and K_ names marked as the kind's own.
 * A file with an include guard is added once: included has a bit for each that the shader has. */
void vkpi_append_template(vkpi_text *out, const char *text, size_t length, uint64_t *included);

#endif
