#include "compiler/kinds/font/files.h"

#include "runtime/base/hash.h"

#define MAX_FILE_SIZE ((size_t)256 << 20)
#define CHARACTERS_MEMO "characters"

typedef struct known_file {
    file_version version;
    file_data data;
    uint64_t hash;
    written_list written;
    bool scanned;
} known_file;

static known_file *find(font_files *files, const char *path) {
    kiln_arena *arena = &files->project->arena;
    known_file *file = kiln_table_get(&files->by_path, kiln_hash_text(path, 0));
    if (!file) {
        file = arena_new(arena, known_file, 1);
        file->version = tree_version(files->project->tree, path);
        map_put(arena, &files->by_path, kiln_hash_text(path, 0), file);
    }
    return file;
}

static bool read_bytes(kiln_arena *arena, font_path named, file_data *data) {
    kiln_error error;
    if (!file_read(arena, named.path, MAX_FILE_SIZE, data, &error)) {
        json_report(named.node, code_of_read_failure(&error), "cannot read \"%s\": %s", named.path,
                    error.message);
        *data = (file_data){0};
    }
    return data->bytes != NULL;
}

static bool read_once(font_files *files, font_path named, known_file *file) {
    if (!file->data.bytes && read_bytes(&files->project->arena, named, &file->data)) {
        file->hash = memo_put_hash(file->version, file->data.bytes, file->data.size);
    }
    return file->data.bytes != NULL;
}

bool files_find_face(font_files *files, font_path named, bool needed, font_file *found) {
    if (!named.path) {
        return false;
    }
    known_file *file = find(files, named.path);
    bool known = !needed && !file->data.bytes && memo_find_hash(file->version, &file->hash);
    if (!known && !read_once(files, named, file)) {
        return false;
    }
    *found = (font_file){named, file->hash, file->data};
    return true;
}

bool files_read_late(kiln_arena *arena, font_file *file) {
    if (file->data.bytes) {
        return true;
    }
    if (!read_bytes(arena, file->named, &file->data)) {
        return false;
    }
    bool same = kiln_hash(file->data.bytes, file->data.size, 0) == file->hash;
    if (!same) {
        json_report(file->named.node, CODE_INVALID_FONT, "\"%s\" changed during the build",
                    file->named.path);
    }
    return same;
}

const written_list *files_read_text(font_files *files, font_path named) {
    project *project = files->project;
    known_file *file = named.path ? find(files, named.path) : NULL;
    if (file && !file->scanned && read_once(files, named, file)) {
        file->written.count = 0;
        file->scanned =
            written_scan(&project->arena, project->report, named.path, file->data, &file->written);
    }
    return file && file->scanned ? &file->written : NULL;
}

bool files_hash_text(font_files *files, font_path named, uint64_t *hash) {
    if (!named.path) {
        return false;
    }
    const known_file *file = find(files, named.path);
    if (!file->scanned && memo_find(file->version, CHARACTERS_MEMO, hash, sizeof *hash)) {
        return true;
    }
    const written_list *written = files_read_text(files, named);
    if (!written) {
        return false;
    }
    *hash = 0;
    for (uint32_t i = 0; i < written->count; i++) {
        const written_character *at = &written->items[i];
        *hash += kiln_hash(&at->codepoint, sizeof at->codepoint, at->implied);
    }
    memo_put(file->version, CHARACTERS_MEMO, hash, sizeof *hash);
    return true;
}
