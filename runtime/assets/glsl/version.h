/* A stage's #version line. */
#ifndef KILN_ASSETS_GLSL_VERSION_H
#define KILN_ASSETS_GLSL_VERSION_H

#include <stdbool.h>
#include <stdint.h>

typedef struct kiln_glsl_version {
    long number; /* 0 if there is no such line */
    bool es;
    uint32_t line;   /* from 1; 0 if there is none */
    const char *end; /* of its last word, or the start of a text that has none */
} kiln_glsl_version;

kiln_glsl_version kiln_glsl_read_version(const char *glsl);

#endif
