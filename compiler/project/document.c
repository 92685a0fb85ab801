#include "compiler/project/document.h"

#include "compiler/os/file.h"
#include "compiler/project/select.h"

#include <stdlib.h>
#include <string.h>

#define VERSIONS "\"2.0\" or \"2.0+kiln\""

/* One bit stands for each. */
#define MAX_CLASSES 32

typedef const document_class *const *class_list;

/* One that outlives the build. */
typedef struct resident_document {
    kiln_arena arena;
    json_document *parsed; /* or NULL */
} resident_document;

static void destroy_resident(void *object) {
    resident_document *self = object;
    json_close(self->parsed);
    kiln_arena_free(&self->arena);
    free(self);
}

static json_document *load_once(project *project, file_version file) {
    resident_document *kept = memo_take_object(file, "document");
    if (kept && json_reuse(kept->parsed->root, &project->arena, project->report)) {
        return kept->parsed;
    }
    uint64_t mark = report_mark(project->report);
    kept = must(calloc(1, sizeof *kept));
    kept->parsed = json_load(&kept->arena, project->report, arena_text(&kept->arena, file.path));
    memo_keep_object(file, "document", kept, destroy_resident,
                     report_mark(project->report) == mark);
    return kept->parsed;
}

bool document_load(project *project, document *document) {
    file_version file = tree_version(project->tree, document->file.path);
    json_document *parsed;
    if (cache_is_resident(file.cache)) {
        parsed = load_once(project, file);
    } else {
        parsed = json_load(&project->arena, project->report, file.path);
        *list_add(&project->arena, &project->parsed) = parsed;
    }
    document->root = parsed ? json_map(parsed->root, 0) : NULL;
    return document->root != NULL;
}

bool document_read_version(const document *document) {
    const json *node = json_get_early(document->root, "version");
    const char *text = json_string(node);
    /* One wrong version should not make an error of every addition too. */
    ((json_document *)document->root->document)->additions = !text || strcmp(text, "2.0") != 0;
    if (!node) {
        json_report(document->root, CODE_UNSUPPORTED_VERSION,
                    "the document has no \"version\"; it must be " VERSIONS);
        return json_get(document->root, "asset_class") != NULL;
    }
    if (text && (strcmp(text, "2.0") == 0 || strcmp(text, "2.0+kiln") == 0)) {
        return true;
    }
    bool misspelt = node->value->valuedouble == 2 || (text && text[0] == '2');
    json_report(node, CODE_UNSUPPORTED_VERSION,
                "the version must be the string " VERSIONS ", not %s\n%s", json_describe(node),
                misspelt ? "" : "other versions are not upgraded");
    return misspelt;
}

static const document_class *find_class(class_list classes, const char *name) {
    for (; name && *classes; classes++) {
        if (strcmp((*classes)->name, name) == 0) {
            return *classes;
        }
    }
    return NULL;
}

/* Reports a class that is missing, unknown or too new. */
static void check_class(class_list classes, const json *root, const json *node) {
    const char *words[MAX_CLASSES];
    uint32_t plain = 0;
    uint32_t count = 0;
    for (; classes[count]; count++) {
        words[count] = classes[count]->name;
        plain |= classes[count]->addition ? 0 : JSON_BIT(count);
    }
    json_enum_of(node, &(kiln_names){"asset class", words, count}, plain, ~plain);
    if (!node) {
        json_report(root, CODE_MISSING_PROPERTY,
                    "the required property \"asset_class\" is missing\n%s",
                    json_get(root, "manifests") ? "only a file named " INDEX_NAME
                                                  " is an index, and no index lists another"
                                                : "write \"shader\" or \"sprite-tileset\"");
    }
}

/* False for a document that is plainly of another class, which would have an error on every line.
 */
static bool check_contents(class_list classes, const json *root, const json *node,
                           const document_class *class) {
    for (size_t i = 0; classes[i] && !json_get(root, class->mark); i++) {
        if (json_get(root, classes[i]->mark)) {
            json_report(
                node, CODE_INVALID_VALUE,
                "the asset_class is \"%s\", but the document has \"%s\", as a \"%s\" one does",
                class->name, classes[i]->mark, classes[i]->name);
            return false;
        }
    }
    return true;
}

/* A syntax error in a sheet document, the commonest kind, need not hide an unknown material. */
static const document_class *guess_class(class_list classes, const document *document) {
    file_data data = {0};
    bool sheets = file_read(NULL, document->file.path, JSON_MAX_SIZE, &data, NULL) &&
                  strstr(data.bytes, "\"sprite-tileset\"");
    free(data.bytes);
    return sheets ? find_class(classes, "sprite-tileset") : NULL;
}

/* Keeps references quiet to whatever a document that could not be read may have declared. */
static void mark_unread(project *project, const document *document, const document_class *class) {
    const char *space = json_string(json_get(document->root, "namespace"));
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (!class || class->kinds & JSON_BIT(kind)) {
            project_mark_incomplete(project, kind, space && namespace_valid(space) ? space : NULL);
        }
    }
}

static void read_document(project *project, class_list classes, document *document) {
    if (!document_load(project, document)) {
        mark_unread(project, document, guess_class(classes, document));
        return;
    }
    const json *root = document->root;
    const json *class_node = json_get_early(root, "asset_class");
    const document_class *class = find_class(classes, json_string(class_node));
    if (class && project->shaders_only && !class->for_shaders) {
        return;
    }
    bool readable = document_read_version(document);
    if (readable) {
        check_class(classes, root, class_node);
    }
    if (readable && class && !check_contents(classes, root, class_node, class)) {
        class = NULL;
    }
    if (!readable || !class) {
        mark_unread(project, document, class);
        return;
    }
    document->name_space = json_namespace(json_get_early(root, "namespace"));
    class->read(project, document);
    json_text(json_get(root, "$schema"));
}

void documents_read(project *project, class_list classes) {
    for (uint32_t i = 0; i < project->documents.count; i++) {
        read_document(project, classes, project->documents.items[i]);
    }
    for (; *classes; classes++) {
        if ((*classes)->finish) {
            (*classes)->finish(project);
        }
    }
}
