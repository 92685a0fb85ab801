/* Typed reading of a manifest's values:
 *
 *     if (json_object(node, "rows columns spacing? extrude+")) {
 *         grid->rows = json_uint(json_get(node, "rows"), 1, UINT32_MAX);
 *
 * Each function reports what is wrong with its node and then gives zero, NULL, false or the
 * fallback. It gives the same for a NULL node, in silence: json_object has already reported a
 * required member that is missing. json_valid tells a real zero from the others. */
#ifndef COMPILER_JSON_READ_H
#define COMPILER_JSON_READ_H

#include "compiler/json/json.h"
#include "runtime/base/names.h"

/* A closed object. `keys` lists its members, parted by spaces: `key` is required, `key?` optional,
 * and `key+` an optional addition of "2.0+kiln". True for any object, so that the rest of it is
 * read. A misspelt member is reported once, and then answers json_get under the name meant. */
bool json_object(const json *node, const char *keys);

/* json_get, for a member that decides which keys json_object is then given. It corrects a
 * misspelling in the same way. */
const json *json_get_early(const json *object, const char *key);

/* An object with keys of the author's choice, and at least `minimum` of them; an array of
 * `minimum` to `maximum` items. Each returns `node`, so that it can stand in JSON_EACH. */
const json *json_map(const json *node, uint32_t minimum);
const json *json_array(const json *node, uint32_t minimum, uint32_t maximum);

/* The items or members of a node that may be NULL. */
static inline uint32_t json_count(const json *node) {
    return node ? node->count : 0;
}

bool json_bool(const json *node, bool fallback);
/* Integers may be written 16 or 16.0. */
uint32_t json_uint(const json *node, uint32_t minimum, uint32_t maximum);
int64_t json_integer(const json *node, int64_t minimum, int64_t maximum);
double json_number(const json *node, double minimum, double maximum, double fallback);
/* A number above zero. */
double json_positive(const json *node, double fallback);

/* A string that is not empty. It lives as long as the document. */
const char *json_text(const json *node);
/* Exactly this string. */
bool json_constant(const json *node, const char *word);

/* [a-z0-9][a-z0-9_-]*, as a string or as the key of a map's member. */
const char *json_name(const json *node);
const char *json_key_name(const json *member);
/* A name that may also have dots. */
const char *json_namespace(const json *node);
/* namespace:name */
kiln_id json_id(const json *node);

/* The same rules for text from elsewhere. */
bool name_valid(const char *text);
bool namespace_valid(const char *text);
bool id_valid(const char *text);

/* Any of the enum's words. */
uint32_t json_enum(const json *node, const kiln_names *names);
/* Those whose JSON_BIT is in `plain`; under "2.0+kiln", those in `additions` too. */
uint32_t json_enum_of(const json *node, const kiln_names *names, uint32_t plain,
                      uint32_t additions);
#define JSON_BIT(value) (1u << (value))

/* A value as a message shows it, such as `the string "4"` or `an array`. */
const char *json_describe(const json *node);

/* For other additions: true under "2.0+kiln", else reports that `what` needs that version. */
bool json_addition(const json *node, const char *what);

#endif
