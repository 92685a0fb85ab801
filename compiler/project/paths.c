/* The paths that documents state: the format's rules for them, and finding their files. */
#include "compiler/project/project.h"

#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <string.h>

static bool has_parent_part(const char *path) {
    for (const char *dots = strstr(path, ".."); dots; dots = strstr(dots + 1, "..")) {
        if ((dots == path || dots[-1] == '/') && (!dots[2] || dots[2] == '/')) {
            return true;
        }
    }
    return false;
}

static const char *path_fault(const char *path) {
    if (strchr(path, '\\')) {
        return "has a backslash; paths use forward slashes";
    }
    if (path[0] == '/') {
        return "is absolute; paths start at the graphics folder";
    }
    if (strchr(path, ':')) {
        return "has a colon, which paths may not";
    }
    return has_parent_part(path)
               ? "has a \"..\" part; paths start at the graphics folder, and stay within it"
               : NULL;
}

/* The usual mistake is a path from the document's own folder, or from the root. */
static const char *hint_for_missing(kiln_arena *arena, project *project, const document *document,
                                    const char *path) {
    const char *starts[] = {path_folder(arena, document->file.name),
                            path_folder(arena, document->graphics)};
    for (size_t i = 0; i < 2; i++) {
        const char *name = path_normalize(arena, path_join(arena, starts[i], path));
        const char *meant = path_below(name, document->graphics);
        tree_file file;
        tree_fault fault;
        if (meant && tree_find(project->tree, name, &file, &fault)) {
            return arena_format(arena, "paths start at the graphics folder, so write \"%s\"",
                                meant);
        }
    }
    return "";
}

bool project_path_is_sound(const json *node, const char *path) {
    const char *mistake = path_fault(path);
    if (mistake) {
        json_report_cause(node, path, CODE_INVALID_PATH, "the path \"%s\" %s", path, mistake);
    }
    return !mistake;
}

static bool resolve_path(project *project, const document *document, const json *node,
                         const char *path, tree_file *file) {
    if (!project_path_is_sound(node, path)) {
        return false;
    }
    if (text_ends_with(path, "/") || text_ends_with(path, "/.")) {
        json_report_cause(node, path, CODE_FILE_NOT_FOUND,
                          "the path \"%s\" names a folder, and not a file", path);
        return false;
    }
    kiln_arena scratch = {0};
    const char *name = path_normalize(&scratch, path_join(&scratch, document->graphics, path));
    tree_fault fault;
    bool found = tree_find(project->tree, name, file, &fault);
    if (!found) {
        json_report_cause(node, name, fault.code, "%s\n%s", fault.message,
                          hint_for_missing(&scratch, project, document, path));
    }
    kiln_arena_free(&scratch);
    return found;
}

bool project_path(project *project, const document *document, const json *node, tree_file *file) {
    const char *path = json_text(node);
    return path && resolve_path(project, document, node, path, file);
}

bool project_key_path(project *project, const document *document, const json *member,
                      tree_file *file) {
    return member && resolve_path(project, document, member, member->key, file);
}
