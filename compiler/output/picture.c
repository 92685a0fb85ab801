#include "compiler/output/picture.h"

#include "compiler/image/png.h"
#include "compiler/os/location.h"
#include "compiler/project/select.h"
#include "compiler/support/path.h"

/* People also keep whole projects in a folder of that name. So one that the command runs within
 * counts only if it has an index. */
static bool lies_below_graphics(kiln_arena *arena, const char *path) {
    const char *folder = path_folder_named(arena, path, GRAPHICS);
    if (!folder) {
        return false;
    }
    const char *index_here = path_join(arena, location_of(arena, ""), INDEX_NAME);
    return !path_below(index_here, location_of(arena, folder)) ||
           file_exists(path_join(arena, folder, INDEX_NAME));
}

static const char *object_to_picture(const output *self, const existing_file *file) {
    if (!png_is_ours(file->start.bytes, file->start.size, file->size)) {
        return "this file exists, and is not a picture that Kiln wrote";
    }
    kiln_arena arena = {0};
    bool art = lies_below_graphics(&arena, file->location) ||
               lies_below_graphics(&arena, location_as_named(&arena, self->path));
    kiln_arena_free(&arena);
    return art ? "this picture lies below a graphics folder, so it is source art" : NULL;
}

const output_kind picture_output = {PNG_SAMPLE_SIZE, object_to_picture};
