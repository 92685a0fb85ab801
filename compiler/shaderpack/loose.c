#include "compiler/shaderpack/loose.h"

#include "compiler/kinds/shader/vertex_stage.h"
#include "compiler/os/location.h"
#include "compiler/support/path.h"

void loose_begin(loose_files *files, glsl_macros defines) {
    report_options options = {.disabled[CODE_CASE_CONFLICT] = true};
    *files = (loose_files){.defines = defines, .report = report_create(&options)};
}

void loose_end(loose_files *files) {
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        if (files->inputs[i].tree) {
            tree_destroy(files->inputs[i].tree);
        }
    }
    report_destroy(files->report);
    kiln_arena_free(&files->arena);
}

static void open_stage(loose_files *files, glsl_stage stage, const char *given) {
    kiln_arena *arena = &files->arena;
    /* Diagnostics keep the path relative wherever that shows the graphics folder. */
    const char *path = path_normalize(arena, given);
    path = path_folder_named(arena, path, GRAPHICS) ? path : location_as_named(arena, path);
    const char *graphics = path_folder_named(arena, path, GRAPHICS);
    const char *root = graphics ? graphics : arena_slice(arena, path, path_root_length(path));
    const char *name = path_below(path, root);
    glsl_input *source = &files->inputs[stage];
    *source = (glsl_input){tree_create(root, files->report), "", .defines = files->defines};
    tree_fault fault;
    if (!tree_find(source->tree, name ? name : "", &source->file, &fault)) {
        report_add(files->report, fault.code, (place){.file = given}, "%s", fault.message);
        source->file = (tree_file){0};
    }
    files->document_paths[stage] = graphics ? name : NULL;
}

const char *loose_expand(loose_files *files, const char *path) {
    open_stage(files, GLSL_VERTEX, path);
    const glsl_input *source = &files->inputs[GLSL_VERTEX];
    return source->file.name ? glsl_flatten(&files->arena, files->report, source).stage.glsl : NULL;
}

bool loose_link(loose_files *files, const char *vertex, const char *fragment,
                kiln_program_info *program) {
    open_stage(files, GLSL_FRAGMENT, fragment);
    if (!vertex) {
        return vertex_stage_check(&files->arena, files->report, &files->inputs[GLSL_FRAGMENT],
                                  program);
    }
    open_stage(files, GLSL_VERTEX, vertex);
    return glsl_check(&files->arena, files->report, files->inputs, program);
}
