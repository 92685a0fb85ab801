/* Which of Tiled's elements and attributes become what in its JSON. */
#ifndef COMPILER_SOURCES_TILED_XML_RULES_H
#define COMPILER_SOURCES_TILED_XML_RULES_H

#include <stdbool.h>
#include <stddef.h>

#define XML_RULE_COUNT 25

/* An element that no rule names is a member of its parent, under its own name. */
typedef enum element_form {
    FORM_OBJECT,
    FORM_ARRAY,  /* of its children */
    FORM_ITEM,   /* of an array in its parent, which the first one makes */
    FORM_INLINE, /* its attributes are its parent's */
} element_form;

typedef struct xml_rule {
    const char *element;
    const char *within; /* the parent that it needs, or NULL */
    element_form form;
    const char *key;
    const char *type;    /* that its object is given, or NULL */
    const char *content; /* the key of its text, or NULL */
} xml_rule;

/* NULL if there is none. */
const xml_rule *xml_find_rule(const char *element, const char *parent);
/* Below XML_RULE_COUNT, and the same for all rules with one key. */
size_t xml_key_number(const xml_rule *rule);

/* The key for an attribute of <image>. */
const char *xml_image_key(const char *attribute);
/* Whether a value stays text even when it looks like a number. */
bool xml_is_text(const char *key);

#endif
