#include "compiler/json/read.h"

#include "compiler/json/scan.h"
#include "compiler/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyz0123456789_-"

/* What a message calls the value: its key, or its place in an array. */
static const char *subject(kiln_arena *arena, const json *node) {
    if (!node->parent) {
        return "the document";
    }
    return node->key
               ? arena_format(arena, "\"%s\"", node->key)
               : arena_format(arena, "item %u of %s", node->index, subject(arena, node->parent));
}

static const char *describe(kiln_arena *arena, const json *node) {
    const char *text = node->document->text + node->at.offset;
    switch (node->value->type) {
    case cJSON_Number:
        return arena_format(arena, "the number %.*s", (int)strspn(text, JSON_NUMBER_BYTES), text);
    case cJSON_String:
        return arena_format(arena, "the string \"%s\"", node->value->valuestring);
    case cJSON_Array:
        return "an array";
    case cJSON_Object:
        return "an object";
    case cJSON_True:
        return "true";
    case cJSON_False:
        return "false";
    default:
        return "null";
    }
}

const char *json_describe(const json *node) {
    return describe(node->document->arena, node);
}

/* A mistake may be made millions of times, so its words are not left in the document's arena. */
KILN_PRINTF(3)
static void report_expected(const json *node, report_code code, const char *format, ...) {
    kiln_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *expected = arena_format_list(&scratch, format, arguments);
    va_end(arguments);
    json_report(node, code, "%s must be %s, not %s", subject(&scratch, node), expected,
                describe(&scratch, node));
    kiln_arena_free(&scratch);
}

static bool has_type(const json *node, int types, const char *expected) {
    if (node && !(node->value->type & types)) {
        report_expected(node, CODE_WRONG_TYPE, "%s", expected);
        return false;
    }
    return node != NULL;
}

static const json *with_length(const json *node, uint32_t minimum, uint32_t maximum) {
    if (node->count >= minimum && node->count <= maximum) {
        return node;
    }
    bool short_of = node->count < minimum;
    const char *bound = minimum == maximum ? "exactly" : short_of ? "at least" : "at most";
    uint32_t needed = short_of ? minimum : maximum;
    kiln_arena scratch = {0};
    json_report(node, CODE_WRONG_LENGTH, "%s must have %s %u %s, but %s", subject(&scratch, node),
                bound, needed, needed == 1 ? "entry" : "entries",
                node->count ? arena_format(&scratch, "has %u", node->count) : "is empty");
    kiln_arena_free(&scratch);
    return NULL;
}

const json *json_map(const json *node, uint32_t minimum) {
    return has_type(node, cJSON_Object, "an object") ? with_length(node, minimum, UINT32_MAX)
                                                     : NULL;
}

const json *json_array(const json *node, uint32_t minimum, uint32_t maximum) {
    return has_type(node, cJSON_Array, "an array") ? with_length(node, minimum, maximum) : NULL;
}

bool json_bool(const json *node, bool fallback) {
    return has_type(node, cJSON_True | cJSON_False, "true or false") ? cJSON_IsTrue(node->value)
                                                                     : fallback;
}

/* An infinite one was reported when it was parsed. Adding zero turns -0 into 0. */
static bool read_finite(const json *node, const char *expected, double *value) {
    if (!has_type(node, cJSON_Number, expected)) {
        return false;
    }
    *value = node->value->valuedouble + 0.0;
    return isfinite(*value);
}

int64_t json_integer(const json *node, int64_t minimum, int64_t maximum) {
    double value = 0;
    if (!read_finite(node, "an integer", &value)) {
        return 0;
    }
    if (value != floor(value)) {
        report_expected(node, CODE_WRONG_TYPE, "an integer");
        return 0;
    }
    if (value >= (double)minimum && value <= (double)maximum) {
        return (int64_t)value;
    }
    if (maximum != UINT32_MAX) {
        report_expected(node, CODE_OUT_OF_RANGE, "from %" PRId64 " to %" PRId64, minimum, maximum);
    } else if (value < (double)minimum) {
        report_expected(node, CODE_OUT_OF_RANGE, "at least %" PRId64, minimum);
    } else {
        report_expected(node, CODE_OUT_OF_RANGE, "within the limit of %" PRId64, maximum);
    }
    return 0;
}

uint32_t json_uint(const json *node, uint32_t minimum, uint32_t maximum) {
    return (uint32_t)json_integer(node, minimum, maximum);
}

double json_number(const json *node, double minimum, double maximum, double fallback) {
    double value = 0;
    if (!read_finite(node, "a number", &value)) {
        return fallback;
    }
    if (value < minimum || value > maximum) {
        report_expected(node, CODE_OUT_OF_RANGE, "from %g to %g", minimum, maximum);
        return fallback;
    }
    return value;
}

double json_positive(const json *node, double fallback) {
    double value = 0;
    if (!read_finite(node, "a number", &value)) {
        return fallback;
    }
    if (value <= 0) {
        report_expected(node, CODE_OUT_OF_RANGE, "above 0");
        return fallback;
    }
    return value;
}

const char *json_text(const json *node) {
    if (!has_type(node, cJSON_String, "a string")) {
        return NULL;
    }
    if (!node->value->valuestring[0]) {
        kiln_arena scratch = {0};
        json_report(node, CODE_WRONG_LENGTH, "%s may not be an empty string",
                    subject(&scratch, node));
        kiln_arena_free(&scratch);
        return NULL;
    }
    return node->value->valuestring;
}

bool json_constant(const json *node, const char *word) {
    const char *text = json_string(node);
    bool equal = text && strcmp(text, word) == 0;
    if (node && !equal) {
        report_expected(node, CODE_INVALID_VALUE, "\"%s\"", word);
    }
    return equal;
}

/* The end of the name that `text` starts with, or NULL. */
static const char *name_end(const char *text, const char *bytes) {
    size_t length = strspn(text, bytes);
    return length > 0 && !strchr("_-.", text[0]) ? text + length : NULL;
}

bool name_valid(const char *text) {
    const char *end = name_end(text, NAME_BYTES);
    return end && !*end;
}

bool namespace_valid(const char *text) {
    const char *end = name_end(text, NAME_BYTES ".");
    return end && !*end;
}

bool id_valid(const char *text) {
    const char *end = name_end(text, NAME_BYTES ".");
    return end && *end == ':' && name_valid(end + 1);
}

#define INVALID_NAME                                                                               \
    "\"%s\" is not a valid name: use a-z, 0-9, _ and -, and start with a letter or a digit"

const char *json_name(const json *node) {
    const char *text = json_text(node);
    if (text && !name_valid(text)) {
        json_report(node, CODE_INVALID_NAME, INVALID_NAME, text);
        return NULL;
    }
    return text;
}

const char *json_key_name(const json *member) {
    if (member && !name_valid(member->key)) {
        json_report_key(member, CODE_INVALID_NAME, INVALID_NAME, member->key);
        return NULL;
    }
    return member ? member->key : NULL;
}

const char *json_namespace(const json *node) {
    const char *text = json_text(node);
    if (text && !namespace_valid(text)) {
        json_report(node, CODE_INVALID_NAME,
                    "\"%s\" is not a valid namespace: use a-z, 0-9, _, . and -, and start with a "
                    "letter or a digit",
                    text);
        return NULL;
    }
    return text;
}

kiln_id json_id(const json *node) {
    const char *text = json_text(node);
    if (text && !id_valid(text)) {
        json_report_cause(node, text, CODE_INVALID_NAME,
                          "\"%s\" is not a valid ID: write namespace:name, both in lower case",
                          text);
        return (kiln_id){0};
    }
    return kiln_id_of(text);
}

static void report_word(const json *node, const kiln_names *names, uint32_t allowed) {
    kiln_arena scratch = {0};
    const char *text = json_string(node);
    suggestion search = {.word = text ? text : ""};
    const char *list = "";
    for (uint32_t i = 0; i < names->count; i++) {
        if (allowed & JSON_BIT(i)) {
            suggestion_offer(&search, names->words[i]);
            list = arena_format(&scratch, "%s%s\"%s\"", list, list[0] ? ", " : "", names->words[i]);
        }
    }
    json_report(node, text ? CODE_INVALID_VALUE : CODE_WRONG_TYPE, "%s must be one of %s, not %s%s",
                subject(&scratch, node), list, describe(&scratch, node),
                suggestion_text(&scratch, &search));
    kiln_arena_free(&scratch);
}

uint32_t json_enum_of(const json *node, const kiln_names *names, uint32_t plain,
                      uint32_t additions) {
    if (!node) {
        return 0;
    }
    const char *text = json_string(node);
    uint32_t value = 0;
    if (!text || !kiln_name_find(names, text, &value) || !((plain | additions) & JSON_BIT(value))) {
        report_word(node, names, node->document->additions ? plain | additions : plain);
        return 0;
    }
    if (!(plain & JSON_BIT(value))) {
        json_addition(node,
                      arena_format(node->document->arena, "the %s \"%s\"", names->what, text));
    }
    return value;
}

uint32_t json_enum(const json *node, const kiln_names *names) {
    return json_enum_of(node, names, UINT32_MAX, 0);
}

bool json_addition(const json *node, const char *what) {
    if (node && !node->document->additions) {
        json_report_cause(
            node, node->document->file, CODE_NEEDS_KILN_VERSION,
            "%s is not part of version 2.0; to use it, write \"version\": \"2.0+kiln\"", what);
    }
    return node && node->document->additions;
}
