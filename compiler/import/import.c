#include "compiler/import/import.h"

#include "compiler/os/file.h"
#include "compiler/sources/aseprite/export.h"
#include "compiler/sources/tiled/tileset.h"
#include "compiler/sources/tiled/xml.h"
#include "compiler/support/text.h"

#include <string.h>

#define SOURCES "import reads Tiled tilesets (.tsx, .tsj) and Aseprite's sheet exports (.json)"

static void read_json(draft *draft, const json *root) {
    if (json_get(root, "frames")) {
        aseprite_read(draft, root);
    } else if (json_get(root, "tilesets") && json_get(root, "layers")) {
        json_report(root, CODE_UNSUPPORTED_SOURCE, TILED_MAP_MESSAGE);
    } else if (json_get(root, "tilewidth") || json_get(root, "tileheight")) {
        tiled_read(draft, root);
    } else {
        json_report(
            root, CODE_UNSUPPORTED_SOURCE,
            "this has neither a tileset's \"tilewidth\" nor a sheet's \"frames\"\n" SOURCES);
    }
}

static bool is_aseprite_sprite(const char *bytes, size_t size) {
    return size >= 6 && memcmp(bytes + 4, "\xE0\xA5", 2) == 0 && memchr(bytes, 0, size);
}

void import_read_text(draft *draft, const char *text, size_t size) {
    const char *file = draft->options.source;
    const char *start = text + text_mark_size(text);
    start += strspn(start, " \t\r\n");
    if (is_aseprite_sprite(text, size)) {
        report_add(draft->report, CODE_UNSUPPORTED_SOURCE, draft_place(draft),
                   "this is Aseprite's own file, and not a sheet export\n"
                   "export it: aseprite -b FILE --sheet OUT.png --data OUT.json --list-tags "
                   "--list-slices");
    } else if (*start == '<' && !text_wide_encoding(text, size)) {
        const json *root = xml_read_tileset(&draft->arena, draft->report, file, text, size);
        if (root) {
            tiled_read(draft, root);
        }
    } else if (*start == '{' || text_wide_encoding(text, size)) {
        draft->parsed = json_parse(&draft->arena, draft->report, file, text, size);
        if (draft->parsed) {
            read_json(draft, draft->parsed->root);
        }
    } else {
        report_add(draft->report, CODE_UNSUPPORTED_SOURCE, draft_place(draft), "%s\n" SOURCES,
                   *start ? "this is neither XML nor a JSON object" : "the file holds no text");
    }
}

void import_read_file(draft *draft) {
    file_data data;
    kiln_error error;
    if (file_read(&draft->arena, draft->options.source, JSON_MAX_SIZE, &data, &error)) {
        import_read_text(draft, data.bytes, data.size);
        return;
    }
    report_add(draft->report, code_of_read_failure(&error), draft_place(draft),
               "cannot read the source: %s\n%s", error.message,
               is_folder(draft->options.source) ? "`manifestc pack` takes a folder of frames" : "");
}
