#include "compiler/output/guard.h"

#include "compiler/os/location.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

typedef struct guard {
    report *report;
    bool force;
    kiln_arena arena;
    kiln_table locations; /* of the outputs so far */
    kiln_table inputs;    /* by identity */
    bool refused;
} guard;

static void refuse(guard *self, const output *item, report_code code, const char *reason,
                   const char *remedy) {
    report_add(self->report, code, (place){.file = item->path}, "%s\n%s", reason, remedy);
    self->refused = true;
}

static void check_contents(guard *self, const output *item, const char *location, uint64_t size) {
    existing_file file = {.location = location, .size = size};
    file.start.size = size < item->kind->sample_size ? (size_t)size : item->kind->sample_size;
    file.start.bytes = arena_new(&self->arena, char, file.start.size + 1);
    kiln_error error;
    const char *reason =
        file_read_start(location, file.start.bytes, &file.start.size, &error)
            ? item->kind->objection(item, &file)
            : arena_format(&self->arena, "this file exists, and cannot be read: %s", error.message);
    if (reason) {
        refuse(self, item, CODE_WOULD_OVERWRITE, reason,
               "write somewhere else, or replace this file with --force");
    }
}

static void check_output(guard *self, const output *item) {
    const char *location = location_of(&self->arena, item->path);
    uint64_t key = WINDOWS_PATHS ? text_caseless_hash(location) : kiln_hash_text(location, 0);
    if (kiln_table_get(&self->locations, key)) {
        refuse(self, item, CODE_OUTPUT_IS_INPUT, "this file is named for two outputs",
               "give each its own");
        return;
    }
    map_put(&self->arena, &self->locations, key, item);

    file_status status;
    kiln_error error;
    if (!file_examine(location, &status, &error) || !file_check_regular(&status, &error)) {
        if (error.code != KILN_ERROR_NOT_FOUND) {
            report_unwritten(self->report, item->path, &error);
            self->refused = true;
        }
    } else if (kiln_table_get(&self->inputs, status.identity)) {
        refuse(self, item, CODE_OUTPUT_IS_INPUT,
               "this file is one of the command's own sources, which not even --force replaces",
               "write somewhere else");
    } else if (status.size > 0 && !self->force) {
        check_contents(self, item, location, status.size);
    }
}

bool outputs_check(report *report, output_list outputs, input_list inputs, bool force) {
    guard self = {.report = report, .force = force};
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i].kind == INPUT_FILE) {
            map_put(&self.arena, &self.inputs, inputs.items[i].status.identity, &inputs.items[i]);
        }
    }
    for (uint32_t i = 0; i < outputs.count; i++) {
        if (!is_stream(outputs.items[i].path)) {
            check_output(&self, &outputs.items[i]);
        }
    }
    kiln_arena_free(&self.arena);
    return !self.refused;
}

bool output_is_replaceable(output item) {
    report *quiet = report_create(NULL);
    bool replaceable = outputs_check(quiet, (output_list){&item, 1, 1}, (input_list){0}, false);
    report_destroy(quiet);
    return replaceable;
}
