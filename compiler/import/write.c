/* Writing a draft. Every file is made and every path is checked before the first is touched. */
#include "compiler/import/import.h"

#include "compiler/image/png.h"
#include "compiler/import/checksum.h"
#include "compiler/import/destination.h"
#include "compiler/import/document.h"
#include "compiler/os/file.h"
#include "compiler/os/jobs.h"
#include "compiler/os/replacement.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"
#include "runtime/base/os.h"

#include <string.h>

typedef struct writer {
    draft *draft;
    kiln_arena *arena;
    destination where;
    import_result *result;
    const char *previous; /* the text at the document's path, or "" */
    kiln_buffer *encoded; /* a PNG for each image of the draft that no file has yet */
} writer;

static void encode_image(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const writer *out = user;
    const draft_image *image = &out->draft->images.items[index];
    if (image->made && image->pixels.pixels) {
        png_encode(image->pixels.pixels, image->pixels.width, image->pixels.height,
                   &out->encoded[index]);
    }
}

static void copy_image(const writer *out, const draft_image *image, output_file *file) {
    file_data data = {0};
    kiln_error error;
    if (!file_read(out->arena, image->path, IMAGE_MAX_FILE_SIZE, &data, &error)) {
        report_add(out->draft->report, CODE_UNREADABLE_FILE, (place){.file = image->path},
                   "cannot read the image: %s", error.message);
    }
    file->bytes = data.bytes;
    file->size = data.size;
}

static const char *extension_of(const char *path) {
    static const char *const others[] = {".jpg", ".jpeg", ".bmp", ".tga"};
    for (size_t i = 0; i < KILN_COUNT(others); i++) {
        if (text_ends_with(path, others[i])) {
            return others[i] + 1;
        }
    }
    return "png";
}

/* The artist's image is used where it lies, if the document can name it there. */
static texture place_image(const writer *out, uint32_t position) {
    const draft_image *image = &out->draft->images.items[position];
    const char *name = image->made ? NULL : destination_texture(&out->where, image->path);
    if (name) {
        return (texture){name, ""};
    }
    const char *extension = image->made ? "png" : extension_of(image->path);
    uint32_t index = out->result->files.count;
    output_file *file = list_add(out->arena, &out->result->files);
    file->path = sheet_path(out->arena, out->where.document, index, extension);
    if (image->made) {
        file->size = out->encoded[position].size;
        file->bytes = arena_slice(out->arena, out->encoded[position].data, file->size);
    } else {
        copy_image(out, image, file);
    }
    return (texture){sheet_path(out->arena, out->where.listing, index, extension),
                     checksum_of_sheet(out->arena, file->bytes, file->size)};
}

/* A texture for each of the draft's images that a sheet lies on. */
static const texture *place_images(writer *out) {
    const draft *draft = out->draft;
    out->encoded = arena_new(out->arena, kiln_buffer, draft->images.count);
    jobs_run(kiln_core_count(), draft->images.count, encode_image, out);
    texture *textures = arena_new(out->arena, texture, draft->images.count);
    for (uint32_t i = 0; i < draft->sheets.count; i++) {
        uint32_t image = draft->sheets.items[i]->image;
        if (!textures[image].name) {
            textures[image] = place_image(out, image);
        }
    }
    for (uint32_t i = 0; i < draft->images.count; i++) {
        kiln_buffer_free(&out->encoded[i], &(kiln_allocator){0});
    }
    return textures;
}

static void make_files(writer *out) {
    draft *draft = out->draft;
    const texture *textures = place_images(out);
    const char *text = document_print(draft, out->where.listing, textures);
    *list_add(out->arena, &out->result->files) =
        (output_file){.path = out->where.document, .bytes = text, .size = strlen(text)};
    if (strlen(text) > JSON_MAX_SIZE) {
        report_add(draft->report, CODE_LIMIT, draft_place(draft),
                   "the document would have %zu bytes; the limit is %d MiB", strlen(text),
                   JSON_MAX_SIZE >> 20);
    }
}

static bool is_input(const draft *draft, const char *path) {
    bool found = same_file(path, draft->options.source);
    for (uint32_t i = 0; i < draft->images.count; i++) {
        const char *image = draft->images.items[i].path;
        found = found || (image && same_file(path, image));
    }
    return found;
}

/* Why what is there now is not ours to replace, or NULL. */
static const char *objection(const writer *out, const output_file *file, file_data now) {
    if (file->path != out->where.document) {
        return strstr(out->previous, checksum_of_sheet(out->arena, now.bytes, now.size))
                   ? NULL
                   : "manifestc did not write this image, or it has been edited since";
    }
    checksum_state state = checksum_check(now.bytes);
    return state == CHECKSUM_NONE     ? "this file exists, and manifestc did not write it"
           : state == CHECKSUM_EDITED ? "this document has been edited since manifestc wrote it"
                                      : NULL;
}

static void check_path(const writer *out, output_file *file) {
    report *report = out->draft->report;
    place at = {.file = file->path};
    file_data now;
    kiln_error error;
    if (!file_read(out->arena, file->path, IMAGE_MAX_FILE_SIZE, &now, &error)) {
        if (error.code != KILN_ERROR_NOT_FOUND) {
            report_unwritten(out->draft->report, file->path, &error);
        }
        return;
    }
    file->unchanged = now.size == file->size && memcmp(now.bytes, file->bytes, now.size) == 0;
    const char *reason = objection(out, file, now);
    if (is_input(out->draft, file->path)) {
        report_add(report, CODE_WOULD_OVERWRITE, at,
                   "this is one of the import's own sources, which not even --force replaces\n"
                   "give the document another name or folder");
    } else if (reason && !file->unchanged && !out->draft->options.force) {
        report_add(report, CODE_WOULD_OVERWRITE, at,
                   "%s\ngive the document another name, or replace this file with --force", reason);
    }
}

/* The document goes last, so it never names a sheet that is not there. */
static bool write_files(const writer *out) {
    kiln_error error;
    for (uint32_t i = 0; i < out->result->files.count; i++) {
        const output_file *file = &out->result->files.items[i];
        if (!file->unchanged && !file_replace(file->path, file->bytes, file->size, &error)) {
            report_unwritten(out->draft->report, file->path, &error);
            return false;
        }
    }
    return true;
}

static bool is_written(const writer *out, const char *path) {
    bool found = false;
    for (uint32_t i = 0; i < out->result->files.count; i++) {
        found = found || same_file(path, out->result->files.items[i].path);
    }
    return found;
}

/* They are not removed: another document may use them. */
static void report_stale_sheets(const writer *out) {
    cJSON *root = cJSON_Parse(out->previous);
    const cJSON *sprites = cJSON_GetObjectItem(root, "sprites");
    const cJSON *entries = sprites ? sprites : cJSON_GetObjectItem(root, "tilesets");
    const cJSON *entry;
    cJSON_ArrayForEach(entry, entries) {
        const char *description = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "description"));
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "texture"));
        if (!description || !name || !checksum_names_a_sheet(description)) {
            continue;
        }
        const char *folder = path_folder(out->arena, out->where.document);
        const char *path = path_join(out->arena, folder, path_name(name));
        if (file_exists(path) && !is_written(out, path) && !is_input(out->draft, path)) {
            report_add(out->draft->report, CODE_STALE_SHEET, (place){.file = path},
                       "an earlier import wrote this sheet, and the document no longer uses it\n"
                       "delete it, or a full build bakes it as a standalone image");
        }
    }
    cJSON_Delete(root);
}

bool import_write(draft *draft, import_result *result) {
    *result = (import_result){0};
    writer out = {.draft = draft, .arena = &draft->arena, .result = result};
    if (report_failed(draft->report) || !destination_find(draft, &out.where)) {
        return false;
    }
    file_data previous;
    bool exists = file_read(out.arena, out.where.document, JSON_MAX_SIZE, &previous, NULL);
    out.previous = exists ? previous.bytes : "";
    make_files(&out);
    if (report_failed(draft->report)) {
        return false;
    }
    for (uint32_t i = 0; i < result->files.count; i++) {
        check_path(&out, &result->files.items[i]);
    }
    if (!report_failed(draft->report)) {
        report_stale_sheets(&out); /* which is an error under --werror */
    }
    if (report_failed(draft->report) || !write_files(&out)) {
        return false;
    }
    destination_find_index(&out.where, result);
    return true;
}
