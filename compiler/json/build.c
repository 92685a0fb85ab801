#include "compiler/json/build.h"

#include "compiler/support/text.h"

cJSON *json_add(cJSON *parent, const char *key, cJSON *child) {
    bool added = key ? cJSON_AddItemToObject(parent, key, must(child))
                     : cJSON_AddItemToArray(parent, must(child));
    return must(added ? child : NULL);
}

cJSON *json_add_object(cJSON *parent, const char *key) {
    return json_add(parent, key, cJSON_CreateObject());
}

cJSON *json_add_array(cJSON *parent, const char *key) {
    return json_add(parent, key, cJSON_CreateArray());
}

cJSON *json_add_number(cJSON *parent, const char *key, double number) {
    return json_add(parent, key, cJSON_CreateNumber(number));
}

cJSON *json_add_text(cJSON *parent, const char *key, const char *text) {
    return text ? json_add(parent, key, json_create_text(text)) : NULL;
}

cJSON *json_create_text(const char *text) {
    kiln_arena arena = {0};
    cJSON *created = must(cJSON_CreateString(text_as_utf8(&arena, text)));
    kiln_arena_free(&arena);
    return created;
}

void json_put(cJSON *object, const char *name, cJSON *value) {
    cJSON_AddItemToObjectCS(object, name, must(value));
}

cJSON *json_take(cJSON *object, const char *name) {
    return cJSON_DetachItemFromObjectCaseSensitive(object, name);
}

void json_drop(cJSON *object, const char *name) {
    cJSON_Delete(json_take(object, name));
}
