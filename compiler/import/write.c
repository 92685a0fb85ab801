/* Writing a draft. Every file is made and every path is checked before the first is touched. */
#include "compiler/import/import.h"

#include "compiler/image/png.h"
#include "compiler/import/checksum.h"
#include "compiler/import/destination.h"
#include "compiler/import/document.h"
#include "compiler/os/file.h"
#include "compiler/os/jobs.h"
#include "compiler/os/replacement.h"
#include "compiler/output/guard.h"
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
    input_list inputs;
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

static input_list list_inputs(draft *draft) {
    input_list inputs = {0};
    for (uint32_t i = 0; draft->art && i < draft->art->inputs.count; i++) {
        *list_add(&draft->arena, &inputs) = input_at(draft->art->inputs.items[i].path);
    }
    return inputs;
}

static const char *object_to_document(const output *self, const existing_file *file) {
    (void)self;
    checksum_state state = checksum_check(file->start.bytes);
    return state == CHECKSUM_NONE     ? "this file exists, and manifestc did not write it"
           : state == CHECKSUM_EDITED ? "this document has been edited since manifestc wrote it"
                                      : NULL;
}

/* `user` is the writer. */
static const char *object_to_sheet(const output *self, const existing_file *file) {
    const writer *out = self->user;
    return strstr(out->previous, checksum_of_sheet(out->arena, file->start.bytes, file->start.size))
               ? NULL
               : "manifestc did not write this image, or it has been edited since";
}

static const output_kind document_output = {JSON_MAX_SIZE, object_to_document};
static const output_kind sheet_output = {IMAGE_MAX_FILE_SIZE, object_to_sheet};

bool import_check_document(draft *draft) {
    output document = {.path = draft->options.document, .kind = &document_output};
    input source = input_at(draft->options.source);
    return outputs_check(draft->report, (output_list){&document, 1, 1}, (input_list){&source, 1, 1},
                         draft->options.force);
}

/* A file that would not change is not written, so it needs no check. */
static bool check_files(const writer *out) {
    output_list outputs = {0};
    for (uint32_t i = 0; i < out->result->files.count; i++) {
        output_file *file = &out->result->files.items[i];
        file->unchanged = file_holds(file->path, file->bytes, file->size);
        if (!file->unchanged) {
            bool is_document = file->path == out->where.document;
            *list_add(out->arena, &outputs) =
                (output){file->path, is_document ? &document_output : &sheet_output, out};
        }
    }
    return outputs_check(out->draft->report, outputs, out->inputs, out->draft->options.force);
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

static bool is_in_use(const writer *out, const char *path) {
    bool found = false;
    for (uint32_t i = 0; i < out->result->files.count; i++) {
        found = found || same_file(path, out->result->files.items[i].path);
    }
    for (uint32_t i = 0; i < out->inputs.count; i++) {
        found = found || same_file(path, out->inputs.items[i].path);
    }
    return found;
}

/* They are not removed: another document may use them. */
static void report_stale_sheets(const writer *out) {
    report *quiet = report_create(NULL);
    json_document *parsed =
        json_parse(out->arena, quiet, out->where.document, out->previous, strlen(out->previous));
    const json *root = parsed ? parsed->root : NULL;
    const json *sprites = json_get(root, "sprites");
    JSON_EACH(entry, sprites ? sprites : json_get(root, "tilesets")) {
        const char *description = json_string(json_get(entry, "description"));
        const char *name = json_string(json_get(entry, "texture"));
        if (!description || !name || !checksum_names_a_sheet(description)) {
            continue;
        }
        const char *folder = path_folder(out->arena, out->where.document);
        const char *path = path_join(out->arena, folder, path_name(name));
        if (file_exists(path) && !is_in_use(out, path)) {
            report_add(out->draft->report, CODE_STALE_SHEET, (place){.file = path},
                       "an earlier import wrote this sheet, and the document no longer uses it\n"
                       "delete it, or a full build bakes it as a standalone image");
        }
    }
    json_close(parsed);
    report_destroy(quiet);
}

bool import_write(draft *draft, import_result *result) {
    *result = (import_result){0};
    writer out = {
        .draft = draft, .arena = &draft->arena, .result = result, .inputs = list_inputs(draft)};
    if (report_failed(draft->report) || !destination_find(draft, &out.where)) {
        return false;
    }
    file_data previous;
    bool exists = file_read(out.arena, out.where.document, JSON_MAX_SIZE, &previous, NULL);
    out.previous = exists ? previous.bytes : "";
    make_files(&out);
    if (!report_failed(draft->report) && check_files(&out)) {
        report_stale_sheets(&out); /* which is an error under --werror */
    }
    if (report_failed(draft->report) || !write_files(&out)) {
        return false;
    }
    destination_find_index(&out.where, result);
    return true;
}
