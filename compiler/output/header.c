#include "compiler/output/header.h"

#include "compiler/kinds/kinds.h"
#include "compiler/os/file.h"
#include "compiler/os/replacement.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"
#include "runtime/format/record.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MARK "/* The names in a Kiln catalogue, written by manifestc"

/* The constants are macros because C lets a macro be defined twice in the same way: the headers of
 * a game and of its mod, which share names such as CLIP_WALK, can then be included together. */
static const char preamble[] =
    MARK " --header. Do not edit. */\n"
         "#include <stdint.h>\n"
         "\n"
         "#ifndef KILN_ID_DEFINED\n"
         "#define KILN_ID_DEFINED\n"
         "typedef struct kiln_id {\n"
         "    uint64_t hash;\n"
         "    const char *text;\n"
         "} kiln_id;\n"
         "#endif\n"
         "\n"
         "#ifdef __cplusplus\n"
         "#define KILN_BAKED_ID(hash, text) (::kiln_id{UINT64_C(hash), text})\n"
         "#else\n"
         "#define KILN_BAKED_ID(hash, text) ((kiln_id){UINT64_C(hash), text})\n"
         "#endif\n";

typedef struct constant {
    const char *name;
    const char *prefix;
    kiln_id id;
    kiln_kind kind; /* of its owner */
    kiln_id owner;  /* the first asset that has the name, which may be its own ID */
    bool label;
} constant;

typedef struct collector {
    kiln_arena *arena;
    LIST(constant) constants;
    kiln_table seen;
    header_names offered; /* by the asset at hand */
} collector;

/* Letters go to upper case, and a run of other ASCII to one underscore, since C++ reserves names
 * with two. Any other character is spelled by its number, as in U00E9. "maps[1]" is MAPS_1. */
static const char *constant_name(kiln_arena *arena, const char *prefix, const char *text) {
    char *name = arena_new(arena, char, strlen(prefix) + 2 + 7 * strlen(text));
    char *end = name + sprintf(name, "%s_", prefix);
    while (*text) {
        uint32_t codepoint = 0;
        size_t length = utf8_decode(text, &codepoint);
        if (length > 1) {
            end += sprintf(end, "U%04" PRIX32, codepoint);
        } else if (length == 1 && isalnum((int)codepoint)) {
            *end++ = (char)toupper((int)codepoint);
        } else if (end[-1] != '_' && strcmp(text, "]") != 0) {
            *end++ = '_';
        }
        text += length > 0 ? length : 1;
    }
    return name;
}

static void collect_asset(collector *names, const asset_kind *kind, const kiln_id *info) {
    names->offered.count = 0;
    kind->list_names(names->arena, info, &names->offered);
    for (uint32_t i = 0; i < names->offered.count; i++) {
        header_name name = names->offered.items[i];
        uint64_t key = kiln_hash_text(name.prefix, name.id.hash);
        if (name.id.hash != 0 && !kiln_table_get(&names->seen, key)) {
            map_put(names->arena, &names->seen, key, name.prefix);
            *list_add(names->arena, &names->constants) =
                (constant){constant_name(names->arena, name.prefix, name.id.text),
                           name.prefix,
                           name.id,
                           kind->kind,
                           *info,
                           name.label};
        }
    }
}

static void collect_all(collector *names, const kiln_contents *contents) {
    for (uint32_t row = 0; row < KILN_KIND_COUNT; row++) {
        const asset_kind *kind = asset_kinds[row];
        kiln_list assets = kiln_contents_list(contents, kind->kind);
        for (uint32_t i = 0; kind->list_names && i < assets.count; i++) {
            collect_asset(names, kind, kiln_list_at(assets, i));
        }
    }
}

static int compare_constants(const void *left, const void *right) {
    const constant *a = left;
    const constant *b = right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : strcmp(a->id.text, b->id.text);
}

/* The first key at or within `node` that is `text`, or the first parameter that has it as its key.
 */
static const json *find_name(const json *node, const char *text) {
    JSON_EACH(member, node) {
        bool is_parameter = member->key && strcmp(member->key, "key") == 0 && json_string(member);
        const char *name = is_parameter ? json_string(member) : member->key;
        const json *found = name && strcmp(name, text) == 0 ? member : find_name(member, text);
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* Where a document states the name. A sprite may have it from a profile. */
static const json *node_of(project *project, const constant *item) {
    const json *owner = project_find(project, item->kind, item->owner)->node;
    if (item->id.hash == item->owner.hash) {
        return owner;
    }
    const json *found = find_name(owner, item->id.text);
    const json *profiles = json_get(owner->document->root, "animation_profiles");
    found = found ? found : find_name(profiles, item->id.text);
    return found ? found : owner;
}

static bool repeats_last(const collector *names, uint32_t index) {
    const constant *items = names->constants.items;
    return index > 0 && index < names->constants.count &&
           strcmp(items[index - 1].name, items[index].name) == 0;
}

static bool check_distinct(const collector *names, project *project) {
    bool distinct = true;
    for (uint32_t i = 1; i < names->constants.count; i++) {
        const constant *item = &names->constants.items[i];
        if (repeats_last(names, i) && !item->label) {
            distinct = false;
            json_report(node_of(project, item), CODE_HEADER_COLLISION,
                        "\"%s\" and \"%s\" (at %s) would both be the constant %s in the header\n"
                        "rename one; constants ignore letter case, and all punctuation becomes _",
                        item->id.text, item[-1].id.text,
                        json_where(names->arena, node_of(project, item - 1)), item->name);
        }
    }
    return distinct;
}

/* The same bytes whatever character set the compiler assumes. `?` could start a trigraph. */
static void put_string_contents(const char *text, FILE *stream) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (strchr("\"\\?", *c)) {
            fprintf(stream, "\\%c", *c);
        } else if (*c < ' ' || *c > '~') {
            fprintf(stream, "\\%03o", *c);
        } else {
            fputc(*c, stream);
        }
    }
}

static void put_constant(const constant *item, bool ambiguous, FILE *stream) {
    if (ambiguous) {
        fprintf(stream, "/* There is no %s, since several names would have it. */\n", item->name);
        return;
    }
    fprintf(stream, "#define %s KILN_BAKED_ID(0x%016" PRIx64 ", \"", item->name, item->id.hash);
    put_string_contents(item->id.text, stream);
    fputs("\")\n", stream);
}

const char *header_text(kiln_arena *arena, const compile_result *result) {
    collector names = {.arena = arena};
    collect_all(&names, &result->contents);
    list_sort(&names.constants, compare_constants);
    if (!check_distinct(&names, result->project)) {
        return NULL;
    }
    text_stream text;
    FILE *stream = text_stream_open(&text);
    fputs(preamble, stream);
    for (uint32_t i = 0; i < names.constants.count; i++) {
        const constant *item = &names.constants.items[i];
        bool starts_group = i == 0 || strcmp(item[-1].prefix, item->prefix) != 0;
        fputs(starts_group ? "\n" : "", stream);
        if (!repeats_last(&names, i)) {
            put_constant(item, repeats_last(&names, i + 1), stream);
        }
    }
    return text_stream_close(arena, &text);
}

bool header_write(const char *path, const char *text, kiln_error *error) {
    return file_holds(path, text, strlen(text)) || file_replace_text(path, text, error);
}

static const char *object_to_header(const output *self, const existing_file *file) {
    (void)self;
    const char *text = file->start.bytes + text_mark_size(file->start.bytes);
    return strncmp(text, MARK, strlen(MARK)) == 0
               ? NULL
               : "this file exists, and is not a header that manifestc wrote";
}

const output_kind header_output = {sizeof preamble, object_to_header};
