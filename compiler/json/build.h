/* Making a cJSON tree. Each function adds a member `key` to an object or, with a NULL key, an item
 * to an array, and returns what it added. */
#ifndef COMPILER_JSON_BUILD_H
#define COMPILER_JSON_BUILD_H

#include <cJSON.h>

/* Takes `child`, which is straight from a cJSON_Create function. */
cJSON *json_add(cJSON *parent, const char *key, cJSON *child);

cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);
cJSON *json_add_number(cJSON *parent, const char *key, double number);

/* Adds nothing for a NULL `text`. */
cJSON *json_add_text(cJSON *parent, const char *key, const char *text);

/* A file's name need not be UTF-8, and JSON must be, so other bytes are written as \xNN. */
cJSON *json_create_text(const char *text);

/* `name` is a constant, which cJSON neither copies nor frees. */
void json_put(cJSON *object, const char *name, cJSON *value);
/* Detaches a member. NULL if there is none. */
cJSON *json_take(cJSON *object, const char *name);
void json_drop(cJSON *object, const char *name);

#endif
