/* What a vertex input or a varying is for, as its name and type tell. A quad has no vertices of its
 * own, so this decides what each input gets of it. */
#ifndef KILN_MATERIALS_ROLES_H
#define KILN_MATERIALS_ROLES_H

#include <kiln/contract.h>

typedef enum kiln_vertex_role {
    KILN_VERTEX_NONE, /* (0, 0, 0, 1), as OpenGL gives an input that has no array */
    KILN_VERTEX_POSITION,
    KILN_VERTEX_TEXCOORD,
    KILN_VERTEX_PACKED, /* the position in xy, and the texture coordinate in zw */
    KILN_VERTEX_COLOR,  /* the tint, unless a parameter takes that; then white */
    KILN_VERTEX_NORMAL,
    KILN_VERTEX_TANGENT,
    KILN_VERTEX_BITANGENT,
} kiln_vertex_role;

typedef struct kiln_roles {
    kiln_vertex_role of[KILN_MAX_ATTRIBUTES];
    uint32_t present; /* bit n for each kiln_vertex_role n */
} kiln_roles;

/* Whether a word of `name` starts at this character, as in "aPos" and "MVPMatrix". */
bool kiln_starts_word(const char *name, const char *at);

/* Whether the name has one of `parts`, which spaces separate. It is read in lower case with `_`
 * around each word and for each digit, so "vTexCoord0" has both "_tex_" and "coord". */
bool kiln_name_has(const char *name, const char *parts);

kiln_vertex_role kiln_role_of_name(const char *name);

/* By name, and then by type for a position, texture coordinate or colour that no name gives. */
kiln_roles kiln_roles_of(kiln_layout layout);

static inline bool kiln_has_role(const kiln_roles *roles, kiln_vertex_role role) {
    return roles->present >> role & 1;
}

#endif
