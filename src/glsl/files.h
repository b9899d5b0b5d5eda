/* The files of shaders/, embedded at build time. */
#ifndef VKPI_GLSL_FILES_H
#define VKPI_GLSL_FILES_H

typedef struct vkpi_file {
    const char *name;
    const char *text;
} vkpi_file;

/* Ends with a null name. */
extern const vkpi_file vkpi_files[];

/* Changes whenever a template or the C code that turns templates into SPIR-V does. */
extern const char vkpi_generator_digest[];

#endif
