/* The preprocessor's output has the lines of each included file after those that lead up to its
 * #include. This finds the files, and notes where each run of lines came from. */
#include "compiler/glsl/flatten.h"

#include "compiler/glsl/scan/mend.h"
#include "compiler/glsl/source.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/assets/glsl/preprocess.h"
#include "runtime/base/hash.h"

#include <stdlib.h>

/* A file that only some drivers would include need not exist. */
static const char LEFT_OUT[] = "#error the file that this line includes was not found\n";

typedef struct loaded_file {
    glsl_source source;
    bool valid;
    bool entered;           /* whatever the driver */
    const char *once_guard; /* stands for #pragma once, where only some drivers may have it */
} loaded_file;

typedef struct open_file {
    const loaded_file *file;
    uint32_t line; /* of the #include that it has reached */
} open_file;

typedef struct flattener {
    kiln_arena *arena;
    report *report;
    const glsl_input *input;
    glsl_text result;
    LIST(kiln_line_span) spans;
    open_file stack[GLSL_MAX_DEPTH + 2];
    uint32_t depth;
    kiln_table targets; /* by including file and path */
    size_t size;        /* of every file entered so far */
    uint32_t failures;
    bool stopped; /* at a limit */
} flattener;

const char *glsl_macro_fault(glsl_macro macro) {
    const char *name = macro.name;
    if (!name[0] || name[kiln_word_length(name)]) {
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

/* ---- Files ----------------------------------------------------------------------------------- */

static loaded_file *load(flattener *work, tree_file name) {
    uint64_t key = kiln_hash_text(name.name, 0);
    loaded_file *file = kiln_table_get(&work->result.sources, key);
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

/* From `first_line`, the output has the innermost file from `line`. */
static void add_span(flattener *work, uint32_t first_line, uint32_t line) {
    const char *file = work->stack[work->depth - 1].file->source.file.name;
    *list_add(work->arena, &work->spans) = (kiln_line_span){first_line, file, line};
    work->result.stage.spans = work->spans.items;
    work->result.stage.span_count = work->spans.count;
}

static void begin_file(flattener *work, const loaded_file *file, uint32_t first_line) {
    work->size += file->source.size;
    work->stack[work->depth++].file = file;
    add_span(work, first_line, 1);
}

/* Gives the file's text with the input's macros after #version, to whose line they are mapped. */
static const char *begin_first_file(flattener *work, loaded_file *file) {
    const glsl_source *source = &file->source;
    glsl_macros defines = work->input->defines;
    file->entered = true;
    begin_file(work, file, 1);
    if (!defines.count) {
        return source->code;
    }
    uint32_t line = source->version_end ? source->version_line : 1;
    text_stream text;
    FILE *stream = text_stream_open(&text);
    fwrite(source->code, 1, source->version_end, stream);
    for (uint32_t i = 0; i < defines.count; i++) {
        fprintf(stream, "\n#define %s %s", defines.items[i].name, defines.items[i].value);
        add_span(work, line + 1 + i, line);
    }
    fprintf(stream, "\n%s", source->code + source->version_end);
    add_span(work, line + 1 + defines.count, line);
    return text_stream_close(work->arena, &text);
}

/* ---- Includes -------------------------------------------------------------------------------- */

/* Reports at the directive that the file at `level` of the stack has reached. */
KILN_PRINTF(4)
static void refuse(flattener *work, uint32_t level, report_code code, const char *format, ...) {
    const open_file *open = &work->stack[level];
    const glsl_source *source = &open->file->source;
    va_list arguments;
    va_start(arguments, format);
    report_add_list(work->report, code,
                    place_in_text(source->file.path, source->text, open->line, 0), format,
                    arguments);
    va_end(arguments);
    work->failures++;
}

/* What is wrong with the way an include's path is written, or NULL. */
static const char *path_fault(const char *path) {
    if (strchr(path, '\\')) {
        return "has a backslash; write forward slashes";
    }
    return path[0] == '/' || strchr(path, ':') ? "is absolute; it must start at this file's folder"
                                               : NULL;
}

/* Finds the file that the innermost one names by the token `quoted`. */
static bool find(flattener *work, const kiln_token *quoted, tree_file *file, tree_fault *fault) {
    const char *path = arena_slice(work->arena, quoted->text + 1, quoted->length - 2);
    const char *includer = work->stack[work->depth - 1].file->source.file.name;
    const char *folder = path_folder(work->arena, includer);
    const char *name = path_normalize(work->arena, path_join(work->arena, folder, path));
    const char *wrong = path_fault(path);
    if (!wrong && !path_below(name, work->input->graphics)) {
        wrong = "leaves the graphics folder, which an include may not";
    }
    if (wrong) {
        fault->code = CODE_INVALID_INCLUDE;
        fault->message = arena_format(work->arena, "the path \"%s\" %s", path, wrong);
        return false;
    }
    *list_add(work->arena, &work->result.sought) = name;
    return tree_find(work->input->tree, name, file, fault);
}

/* NULL has been reported, if every driver reaches the include. */
static loaded_file *resolve(flattener *work, const kiln_include *include) {
    kiln_token quoted = include->word;
    bool named = kiln_token_next_on_line(&quoted) && quoted.text[0] == '"' && quoted.length > 2;
    kiln_token extra = quoted;
    if (!named || kiln_token_next_on_line(&extra)) {
        refuse(work, work->depth - 1, CODE_INVALID_INCLUDE,
               "#include takes one path in double quotes, as in #include \"lib/light.glsl\"");
        return NULL;
    }
    uint64_t key =
        kiln_hash(quoted.text, quoted.length, (uintptr_t)work->stack[work->depth - 1].file);
    loaded_file *target = kiln_table_get(&work->targets, key);
    tree_file file;
    tree_fault fault;
    if (!target && find(work, &quoted, &file, &fault)) {
        target = load(work, file);
        map_put(work->arena, &work->targets, key, target);
    } else if (!target && include->certain) {
        refuse(work, work->depth - 1, fault.code, "%s", fault.message);
    }
    return target;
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

static bool adds_nothing(const loaded_file *file, const kiln_include *include) {
    const char *guard = file->source.guard ? file->source.guard : file->once_guard;
    return (file->entered && file->source.once) ||
           (guard && kiln_preprocessor_defines(include->preprocessor, guard));
}

static const char *begin_included_file(flattener *work, loaded_file *file,
                                       const kiln_include *include) {
    begin_file(work, file, include->line + 1);
    file->entered |= include->certain;
    if (file->source.once && !include->certain && !file->once_guard) {
        file->once_guard = arena_format(work->arena, "KILN_ONCE_%u", include->line);
    }
    if (!file->once_guard) {
        return file->source.code;
    }
    add_span(work, include->line + 3, 1);
    return arena_format(work->arena, "#ifndef %s\n#define %s\n%s#endif\n", file->once_guard,
                        file->once_guard, file->source.code);
}

static const char *enter(void *user, const kiln_include *include) {
    flattener *work = user;
    if (work->stopped || work->failures >= GLSL_MAX_MESSAGES) {
        return NULL;
    }
    open_file *top = &work->stack[work->depth - 1];
    const char *name;
    kiln_stage_locate(&work->result.stage, include->line, &name, &top->line);
    loaded_file *file = resolve(work, include);
    if (!file) {
        work->stack[work->depth++] = *top;
        add_span(work, include->line + 1, top->line);
        return LEFT_OUT;
    }
    if (!file->valid || adds_nothing(file, include)) {
        work->failures += !file->valid;
        return NULL;
    }
    work->stopped = !within_limits(work, file);
    return work->stopped ? NULL : begin_included_file(work, file, include);
}

static void leave(void *user, uint32_t line) {
    flattener *work = user;
    work->depth--;
    add_span(work, line, work->stack[work->depth - 1].line + 1);
}

static void preprocess(flattener *work, const char *text) {
    kiln_allocator heap = {0};
    kiln_buffer output = {0};
    kiln_error error;
    if (kiln_preprocess(text, &(kiln_includer){enter, leave, work}, &heap, &output, &error)) {
        if (!work->failures) {
            work->result.stage.glsl = arena_text(work->arena, output.data);
            work->result.stage = glsl_mend(work->arena, work->result.stage);
        }
    } else if (error.code == KILN_ERROR_MEMORY) {
        must(NULL);
    } else if (!work->stopped) {
        report_add(work->report, error.code == KILN_ERROR_LIMIT ? CODE_LIMIT : CODE_GLSL_COMPILE,
                   glsl_place(&work->result, error.line, NULL), "%s", error.message);
    }
    kiln_buffer_free(&output, &heap);
}

glsl_text glsl_flatten(kiln_arena *arena, report *report, const glsl_input *input) {
    flattener work = {.arena = arena, .report = report, .input = input};
    work.result.file = input->file;
    *list_add(arena, &work.result.sought) = input->file.name;
    loaded_file *first = load(&work, input->file);
    const glsl_source *source = &first->source;
    if (first->valid && source->blank) {
        report_add(report, CODE_EMPTY_SOURCE, (place){.file = input->file.path, .line = 1},
                   "the source is empty; a stage needs #version and a main function");
    } else if (first->valid) {
        work.result.has_version = source->version_end > 0;
        preprocess(&work, begin_first_file(&work, first));
    }
    return work.result;
}

place glsl_place(const glsl_text *text, uint32_t line, const char *word) {
    const char *name;
    uint32_t file_line;
    if (!line || !kiln_stage_locate(&text->stage, line, &name, &file_line)) {
        return (place){.file = text->file.path};
    }
    const loaded_file *file = kiln_table_get(&text->sources, kiln_hash_text(name, 0));
    const glsl_source *source = &file->source;
    place start = place_in_text(source->file.path, source->text, file_line, 1);
    const char *found = word ? glsl_find_word(source->text + start.offset, word) : NULL;
    uint32_t column = found != NULL;
    for (const char *at = source->text + start.offset; found && at < found; at++) {
        column += !utf8_continues(*at);
    }
    return place_in_text(source->file.path, source->text, file_line, column);
}
