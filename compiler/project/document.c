#include "compiler/project/document.h"

#include "compiler/kinds/font/font.h"
#include "compiler/kinds/image/image.h"
#include "compiler/kinds/shader/shader.h"
#include "compiler/kinds/sheet/sheet.h"
#include "compiler/kinds/style/style.h"
#include "compiler/os/file.h"
#include "compiler/project/select.h"
#include "runtime/base/checked.h"

#include <stdlib.h>
#include <string.h>

#define VERSIONS "\"2.0\" or \"2.0+kiln\""

typedef struct asset_class {
    const char *name;
    const char *mark; /* a property that only documents of this class have */
    document_reader *read;
    uint32_t kinds;   /* a JSON_BIT for each kind of asset that it declares */
    bool addition;    /* of "2.0+kiln" */
    bool for_shaders; /* part of a shader-only build */
} asset_class;

static const asset_class classes[] = {
    {"shader", "programs", shader_document_read,
     JSON_BIT(KILN_KIND_PROGRAM) | JSON_BIT(KILN_KIND_MATERIAL), .for_shaders = true},
    {"sprite-tileset", "defaults", sheet_document_read, JSON_BIT(KILN_KIND_SHEET),
     .addition = false},
    {"image", "images", image_document_read, JSON_BIT(KILN_KIND_IMAGE), .addition = true},
    {"font", "fonts", font_document_read, JSON_BIT(KILN_KIND_FONT), .addition = true},
    {"style", "styles", style_document_read, JSON_BIT(KILN_KIND_STYLE), .addition = true},
};

bool document_load(project *project, document *document) {
    json_document *parsed = json_load(&project->arena, project->report, document->file.path);
    *list_add(&project->arena, &project->parsed) = parsed;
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

static const asset_class *find_class(const char *name) {
    for (size_t i = 0; name && i < KILN_COUNT(classes); i++) {
        if (strcmp(classes[i].name, name) == 0) {
            return &classes[i];
        }
    }
    return NULL;
}

/* Reports a class that is missing, unknown or too new. */
static void check_class(const json *root, const json *node) {
    const char *words[KILN_COUNT(classes)];
    uint32_t plain = 0;
    for (uint32_t i = 0; i < KILN_COUNT(classes); i++) {
        words[i] = classes[i].name;
        plain |= classes[i].addition ? 0 : JSON_BIT(i);
    }
    json_enum_of(node, &(kiln_names){"asset class", words, KILN_COUNT(classes)}, plain, ~plain);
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
static bool check_contents(const json *root, const json *node, const asset_class *class) {
    for (size_t i = 0; i < KILN_COUNT(classes) && !json_get(root, class->mark); i++) {
        if (json_get(root, classes[i].mark)) {
            json_report(
                node, CODE_INVALID_VALUE,
                "the asset_class is \"%s\", but the document has \"%s\", as a \"%s\" one does",
                class->name, classes[i].mark, classes[i].name);
            return false;
        }
    }
    return true;
}

/* A syntax error in a sheet document, the commonest kind, need not hide an unknown material. */
static const asset_class *guess_class(const document *document) {
    file_data data = {0};
    bool sheets = file_read(NULL, document->file.path, JSON_MAX_SIZE, &data, NULL) &&
                  strstr(data.bytes, "\"sprite-tileset\"");
    free(data.bytes);
    return sheets ? find_class("sprite-tileset") : NULL;
}

/* Keeps references quiet to whatever a document that could not be read may have declared. */
static void doubt_document(project *project, const document *document, const asset_class *class) {
    const char *space = json_string(json_get(document->root, "namespace"));
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (!class || class->kinds & JSON_BIT(kind)) {
            project_doubt(project, kind, space && namespace_valid(space) ? space : NULL);
        }
    }
}

static void read_document(project *project, document *document) {
    if (!document_load(project, document)) {
        doubt_document(project, document, guess_class(document));
        return;
    }
    const json *root = document->root;
    const json *class_node = json_get_early(root, "asset_class");
    const asset_class *class = find_class(json_string(class_node));
    if (class && project->shaders_only && !class->for_shaders) {
        return;
    }
    bool readable = document_read_version(document);
    if (readable) {
        check_class(root, class_node);
    }
    if (readable && class && !check_contents(root, class_node, class)) {
        class = NULL;
    }
    if (!readable || !class) {
        doubt_document(project, document, class);
        return;
    }
    document->name_space = json_namespace(json_get_early(root, "namespace"));
    class->read(project, document);
    json_text(json_get(root, "$schema"));
}

void documents_read(project *project) {
    for (uint32_t i = 0; i < project->documents.count; i++) {
        read_document(project, project->documents.items[i]);
    }
}
