/* Which #include lines are active is for a preprocessor to say. glslang's is given an outline of
 * each file, which is its directives alone with each include's path replaced by its index. The
 * calls that come back splice the real texts, so macros and conditionals reach the driver as they
 * were written. */
#include "compiler/glsl/flatten.h"

#include "compiler/glsl/glslang.h"
#include "compiler/glsl/source.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A driver may define other macros than glslang, and so take a branch that was not flattened. */
static const char LEFT_OUT[] = "#error this branch was inactive when baking and lacks a file\n";

typedef struct loaded_file {
    glsl_source source;
    bool valid;
    bool entered;
    const char *outline;
    struct loaded_file **targets; /* by directive, once followed */
} loaded_file;

/* A file that is being copied. */
typedef struct open_file {
    loaded_file *file;
    uint32_t next; /* the first directive that is not yet behind */
    uint32_t offset;
    uint32_t line;
} open_file;

typedef struct flattener {
    kiln_arena *arena;
    report *report;
    const glsl_input *input;
    glsl_text result;
    FILE *output;
    uint32_t output_line;
    LIST(kiln_line_span) spans;
    open_file stack[GLSL_MAX_DEPTH + 1];
    uint32_t depth;
    size_t size;            /* of every file entered so far */
    kiln_map undefined;     /* the macros that some file may #undef */
    loaded_file unresolved; /* the target of each include that names no file */
    uint32_t failures;
    bool stopped; /* at a limit */
} flattener;

const char *glsl_macro_fault(glsl_macro macro) {
    const char *name = macro.name;
    if (!name[0] || name[glsl_identifier_length(name)]) {
        return "a macro's name has letters, digits and _, and does not start with a digit";
    }
    if (strncmp(name, "GL_", 3) == 0 || strstr(name, "__") || strcmp(name, "defined") == 0) {
        return "GLSL reserves \"defined\", the prefix GL_ and double underscores";
    }
    bool plain = !strstr(macro.value, "/*") && !strstr(macro.value, "//");
    for (const char *at = macro.value; *at; at++) {
        plain = plain && *at >= ' ' && *at <= '~' && *at != '\\';
    }
    return plain ? NULL : "a macro's value is one line of ASCII, with no comment or backslash";
}

/* ---- Output ---------------------------------------------------------------------------------- */

/* Writes whole lines, which start at `line` of the innermost file. */
static void emit(flattener *work, const char *text, size_t size, uint32_t line) {
    if (!size) {
        return;
    }
    const char *file = work->stack[work->depth - 1].file->source.file.name;
    const kiln_line_span *last =
        work->spans.count ? &work->spans.items[work->spans.count - 1] : NULL;
    if (!last || last->file != file || last->line + work->output_line - last->first_line != line) {
        *list_add(work->arena, &work->spans) = (kiln_line_span){work->output_line, file, line};
    }
    fwrite(text, 1, size, work->output);
    for (size_t i = 0; i < size; i++) {
        work->output_line += text[i] == '\n';
    }
}

static const char *define_line(kiln_arena *arena, const glsl_macro *macro) {
    return arena_format(arena, "#define %s %s\n", macro->name, macro->value);
}

static void emit_defines(flattener *work, uint32_t line) {
    for (uint32_t i = 0; i < work->input->defines.count; i++) {
        const char *text = define_line(work->arena, &work->input->defines.items[i]);
        emit(work, text, strlen(text), line);
    }
}

static void copy_until(flattener *work, uint32_t offset) {
    open_file *top = &work->stack[work->depth - 1];
    emit(work, top->file->source.text + top->offset, offset - top->offset, top->line);
}

/* Copies the innermost file up to `entry` or, with `keep`, through it; and goes on after it. */
static void pass_directive(flattener *work, const directive *entry, bool keep) {
    copy_until(work, keep ? entry->end : entry->start);
    work->stack[work->depth - 1].offset = entry->end;
    work->stack[work->depth - 1].line = entry->next_line;
}

/* Deals with the innermost file's directives before `index`, among which no include is active. */
static void advance(flattener *work, uint32_t index) {
    open_file *top = &work->stack[work->depth - 1];
    for (; top->next < index; top->next++) {
        const directive *entry = &top->file->source.directives.items[top->next];
        if (entry->kind == DIRECTIVE_INCLUDE) {
            pass_directive(work, entry, false);
            emit(work, LEFT_OUT, strlen(LEFT_OUT), entry->line);
        } else if (entry->kind == DIRECTIVE_ONCE || entry->kind == DIRECTIVE_DROPPED) {
            pass_directive(work, entry, false);
        } else if (entry->kind == DIRECTIVE_VERSION && work->depth == 1 && top->next == 0) {
            pass_directive(work, entry, true);
            emit_defines(work, entry->line);
        }
    }
}

static void enter(flattener *work, loaded_file *file) {
    file->entered = true;
    work->size += file->source.size;
    work->stack[work->depth++] = (open_file){.file = file, .line = 1};
}

static void leave_until(flattener *work, uint32_t depth) {
    for (; work->depth > depth; work->depth--) {
        const glsl_source *source = &work->stack[work->depth - 1].file->source;
        advance(work, source->directives.count);
        copy_until(work, source->size);
    }
}

/* ---- Files ----------------------------------------------------------------------------------- */

static uint64_t macro_hash(const char *text) {
    return kiln_hash(text, glsl_identifier_length(text), 0);
}

static const char *write_outline(flattener *work, const loaded_file *file, glsl_macros defines) {
    text_stream text;
    FILE *stream = text_stream_open(&text);
    for (uint32_t i = 0; i < file->source.directives.count; i++) {
        const directive *entry = &file->source.directives.items[i];
        for (; defines.count && entry->kind != DIRECTIVE_VERSION; defines.count--) {
            fputs(define_line(work->arena, defines.items++), stream);
        }
        if (entry->kind == DIRECTIVE_INCLUDE) {
            fprintf(stream, "#include \"%u\"\n", i);
        } else if (entry->kind != DIRECTIVE_ONCE && entry->kind != DIRECTIVE_DROPPED) {
            fprintf(stream, "%s\n", entry->code);
        }
        if (entry->kind == DIRECTIVE_UNDEF) {
            map_put(work->arena, &work->undefined, macro_hash(entry->operand), entry);
        }
    }
    return text_stream_close(work->arena, &text);
}

static loaded_file *load(flattener *work, tree_file name) {
    uint64_t key = kiln_hash_text(name.name, 0);
    loaded_file *file = kiln_map_get(&work->result.sources, key);
    if (file) {
        return file;
    }
    file = arena_new(work->arena, loaded_file, 1);
    map_put(work->arena, &work->result.sources, key, file);
    file_data data;
    kiln_error error;
    place at = {.file = name.path};
    if (file_read(NULL, name.path, GLSL_MAX_SIZE, &data, &error)) {
        file->valid = glsl_source_scan(work->arena, work->report, name, data, &file->source);
        file->targets = arena_new(work->arena, loaded_file *, file->source.directives.count);
        free(data.bytes);
    } else if (error.code == KILN_ERROR_LIMIT) {
        report_add(work->report, CODE_LIMIT, at,
                   "the file is larger than the limit of %d MiB for a shader stage",
                   GLSL_MAX_SIZE >> 20);
    } else {
        report_add(work->report, CODE_UNREADABLE_FILE, at, "cannot read the file: %s",
                   error.message);
    }
    return file;
}

/* ---- Includes -------------------------------------------------------------------------------- */

/* Reports at the directive that the file at `level` of the stack has reached. */
KILN_PRINTF(4)
static void refuse(flattener *work, uint32_t level, report_code code, const char *format, ...) {
    const open_file *open = &work->stack[level];
    const glsl_source *source = &open->file->source;
    uint32_t line = source->directives.items[open->next - 1].line;
    va_list arguments;
    va_start(arguments, format);
    report_add_list(work->report, code, place_in_text(source->file.path, source->text, line, 0),
                    format, arguments);
    va_end(arguments);
}

/* What is wrong with the way an include's path is written, or NULL. */
static const char *path_fault(const char *path) {
    if (strchr(path, '\\')) {
        return "has a backslash; write forward slashes";
    }
    return path[0] == '/' || strchr(path, ':') ? "is absolute; it must start at this file's folder"
                                               : NULL;
}

/* The file that the innermost file's `entry` names. NULL has been reported. */
static loaded_file *resolve(flattener *work, const directive *entry) {
    uint32_t level = work->depth - 1;
    const char *close = entry->operand[0] == '"' ? strchr(entry->operand + 1, '"') : NULL;
    if (!close || close == entry->operand + 1 || close[1 + strspn(close + 1, " \t")]) {
        refuse(work, level, CODE_INVALID_INCLUDE,
               "#include takes one path in double quotes, as in #include \"lib/light.glsl\"");
        return NULL;
    }
    const char *path =
        arena_slice(work->arena, entry->operand + 1, (size_t)(close - entry->operand - 1));
    const char *folder = path_folder(work->arena, work->stack[level].file->source.file.name);
    const char *name = path_normalize(work->arena, path_join(work->arena, folder, path));
    const char *fault = path_fault(path);
    if (!fault && !path_below(name, work->input->graphics)) {
        fault = "leaves the graphics folder, which an include may not";
    }
    if (fault) {
        refuse(work, level, CODE_INVALID_INCLUDE, "the path \"%s\" %s", path, fault);
        return NULL;
    }
    tree_file file;
    tree_fault missing;
    if (!tree_find(work->input->tree, name, &file, &missing)) {
        refuse(work, level, missing.code, "%s", missing.message);
        return NULL;
    }
    return load(work, file);
}

/* A cycle may end by its own conditionals, so it is only looked for once the depth runs out. */
static void refuse_depth(flattener *work) {
    for (uint32_t inner = 1; inner < work->depth; inner++) {
        for (uint32_t outer = 0; outer < inner; outer++) {
            if (work->stack[outer].file == work->stack[inner].file) {
                refuse(work, inner - 1, CODE_INCLUDE_CYCLE,
                       "\"%s\" includes itself in a cycle, past the limit of %d nested includes\n"
                       "put an include guard or #pragma once in it",
                       work->stack[inner].file->source.file.name, GLSL_MAX_DEPTH);
                return;
            }
        }
    }
    refuse(work, work->depth - 1, CODE_LIMIT, "includes are nested deeper than the limit of %d",
           GLSL_MAX_DEPTH);
}

static bool within_limits(flattener *work, const loaded_file *file) {
    if (work->depth > GLSL_MAX_DEPTH) {
        refuse_depth(work);
        return false;
    }
    if (work->size + file->source.size > GLSL_MAX_SIZE) {
        refuse(work, work->depth - 1, CODE_LIMIT,
               "with this include, the stage \"%s\" passes the limit of %d MiB",
               work->input->file.name, GLSL_MAX_SIZE >> 20);
        return false;
    }
    return true;
}

static bool adds_nothing(const flattener *work, const loaded_file *file) {
    const char *guard = file->source.guard;
    bool guarded = guard && !kiln_map_get(&work->undefined, macro_hash(guard));
    return file->entered && (file->source.once || guarded);
}

static const char *include(void *user, const char *name, uint32_t depth) {
    flattener *work = user;
    if (work->stopped || work->failures >= GLSL_MAX_MESSAGES) {
        return "";
    }
    leave_until(work, depth);
    open_file *top = &work->stack[depth - 1];
    uint32_t index = (uint32_t)strtoul(name, NULL, 10);
    const directive *entry = &top->file->source.directives.items[index];
    advance(work, index);
    pass_directive(work, entry, false);
    top->next++;

    if (!top->file->targets[index]) {
        loaded_file *found = resolve(work, entry);
        top->file->targets[index] = found ? found : &work->unresolved;
    }
    loaded_file *file = top->file->targets[index];
    if (!file->valid || adds_nothing(work, file)) {
        work->failures += !file->valid;
        return "";
    }
    if (!within_limits(work, file)) {
        work->stopped = true;
        return "";
    }
    enter(work, file);
    file->outline = file->outline ? file->outline : write_outline(work, file, (glsl_macros){0});
    return file->outline;
}

static bool has_include(const glsl_source *source) {
    for (uint32_t i = 0; i < source->directives.count; i++) {
        if (source->directives.items[i].kind == DIRECTIVE_INCLUDE) {
            return true;
        }
    }
    return false;
}

glsl_text glsl_flatten(kiln_arena *arena, report *report, const glsl_input *input) {
    flattener work = {.arena = arena, .report = report, .input = input, .output_line = 1};
    work.result.file = input->file;
    loaded_file *first = load(&work, input->file);
    const glsl_source *source = &first->source;
    if (first->valid && source->blank) {
        report_add(report, CODE_EMPTY_SOURCE, (place){.file = input->file.path, .line = 1},
                   "the source is empty; a stage needs #version and a main function");
    }
    if (!first->valid || source->blank) {
        return work.result;
    }
    text_stream output;
    work.output = text_stream_open(&output);
    work.result.has_version =
        source->directives.count && source->directives.items[0].kind == DIRECTIVE_VERSION;
    enter(&work, first);
    if (!work.result.has_version) {
        emit_defines(&work, 1);
    }
    if (has_include(source)) {
        glslang_follow_includes(write_outline(&work, first, input->defines), include, &work);
    }
    leave_until(&work, 0);
    const char *text = text_stream_close(arena, &output);
    if (!work.failures && !work.stopped) {
        work.result.stage = (kiln_stage){text, work.spans.items, work.spans.count};
    }
    return work.result;
}

place glsl_place(const glsl_text *text, uint32_t line, const char *word) {
    const char *name;
    uint32_t file_line;
    if (!line || !kiln_stage_locate(&text->stage, line, &name, &file_line)) {
        return (place){.file = text->file.path};
    }
    const loaded_file *file = kiln_map_get(&text->sources, kiln_hash_text(name, 0));
    const glsl_source *source = &file->source;
    place start = place_in_text(source->file.path, source->text, file_line, 1);
    const char *found = word ? glsl_find_word(source->text + start.offset, word) : NULL;
    uint32_t column = found != NULL;
    for (const char *at = source->text + start.offset; found && at < found; at++) {
        column += !utf8_continues(*at);
    }
    return place_in_text(source->file.path, source->text, file_line, column);
}
