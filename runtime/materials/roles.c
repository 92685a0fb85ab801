#include "runtime/materials/roles.h"

#include "runtime/assets/contract.h"
#include "runtime/base/checked.h"

enum {
    LONGEST_NAME = 120 /* that is read */
};

/* Not <ctype.h>'s, which follow the game's locale. */
static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool kiln_starts_word(const char *name, const char *at) {
    return at > name && is_upper(at[0]) &&
           (is_lower(at[-1]) || (is_upper(at[-1]) && is_lower(at[1])));
}

bool kiln_name_has(const char *name, const char *parts) {
    char words[LONGEST_NAME + 4] = "_";
    size_t length = 1;
    for (const char *at = name; *at && length < LONGEST_NAME; at++) {
        if (kiln_starts_word(name, at)) {
            words[length++] = '_';
        }
        words[length++] = (char)(is_upper(*at) ? *at - 'A' + 'a' : is_lower(*at) ? *at : '_');
    }
    words[length] = '_';
    for (size_t size = 0; *parts; parts += size + (parts[size] == ' ')) {
        size = strcspn(parts, " ");
        for (const char *at = words; *at; at++) {
            if (strncmp(at, parts, size) == 0) {
                return true;
            }
        }
    }
    return false;
}

kiln_vertex_role kiln_role_of_name(const char *name) {
    static const struct {
        kiln_vertex_role role;
        const char *parts;
    } rows[] = {
        {KILN_VERTEX_COLOR, "color colour _col_ _tint_"},
        {KILN_VERTEX_TEXCOORD, "_tex texcoord _uv uv_ _st_ _tc_"},
        {KILN_VERTEX_POSITION, "position pos_ _vertex_coord"},
        {KILN_VERTEX_NORMAL, "normal _norm_ _nrm_"},
        {KILN_VERTEX_BITANGENT, "bitangent"},
        {KILN_VERTEX_TANGENT, "tangent"},
    };
    for (size_t i = 0; name && i < KILN_COUNT(rows); i++) {
        if (kiln_name_has(name, rows[i].parts)) {
            return rows[i].role;
        }
    }
    return KILN_VERTEX_NONE;
}

static void assign(kiln_roles *roles, uint32_t attribute, kiln_vertex_role role) {
    roles->of[attribute] = role;
    roles->present |= 1u << role;
}

static void assign_by_type(kiln_roles *roles, kiln_layout layout, kiln_vertex_role role,
                           uint32_t least, uint32_t most) {
    for (uint32_t i = 0; i < layout.attribute_count && !kiln_has_role(roles, role); i++) {
        uint32_t count = layout.attributes[i].count;
        if (roles->of[i] == KILN_VERTEX_NONE && count >= least && count <= most) {
            assign(roles, i, role);
        }
    }
}

/* position3_uv2 goes by location, unless its names leave no doubt that it is something else. */
static bool is_plain(kiln_layout layout) {
    if (!kiln_layout_equal(layout, kiln_layout_of(KILN_LAYOUT_POSITION3_UV2))) {
        return false;
    }
    kiln_vertex_role first = kiln_role_of_name(layout.attributes[0].name);
    return first == KILN_VERTEX_NONE || first == KILN_VERTEX_POSITION ||
           kiln_role_of_name(layout.attributes[1].name) != KILN_VERTEX_POSITION;
}

kiln_roles kiln_roles_of(kiln_layout layout) {
    layout = kiln_layout_resolve(layout);
    bool plain = is_plain(layout);
    kiln_roles roles = {0};
    for (uint32_t i = 0; !plain && i < layout.attribute_count; i++) {
        assign(&roles, i, kiln_role_of_name(layout.attributes[i].name));
    }
    if (layout.attribute_count == 1 && layout.attributes[0].count == 4 && !roles.of[0]) {
        assign(&roles, 0, KILN_VERTEX_PACKED);
        return roles;
    }
    assign_by_type(&roles, layout, KILN_VERTEX_POSITION, 2, 4);
    assign_by_type(&roles, layout, KILN_VERTEX_TEXCOORD, 2, 2);
    if (layout.attribute_count <= 3) { /* among more, a vec4 is as likely a bone's weights */
        assign_by_type(&roles, layout, KILN_VERTEX_COLOR, 4, 4);
    }
    return roles;
}
