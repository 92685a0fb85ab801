#include "tests/docs/reader.h"

#include "tests/support/display.h"

#include <signal.h>

static const char *splice(const char *text, const char *at, size_t removed, const char *added) {
    return scratch_format("%.*s%s%s", (int)(at - text), text, added, at + removed);
}

static const char *inserted(const char *text, const block *edit) {
    const char *at = strstr(text, edit->above);
    require(at, "%s: %s has no %s", edit->place, edit->file, edit->above);
    while (at > text && at[-1] != '\n') {
        at--;
    }
    const char *separator = strcmp(edit->language, "json") == 0 ? "," : "\n";
    return splice(text, at, 0, scratch_format("%s%s", edit->text, separator));
}

/* Lines that start with @@ part the hunks. Each must fit the file in exactly one place. */
static const char *patched(const char *text, const block *edit) {
    for (const char *rest = edit->text; *rest;) {
        const char *old = "\n";
        const char *new = "\n";
        for (const char *line; (line = next_line(&rest)) && !begins(line, "@@");) {
            require(*line && strchr("+- ", *line), "%s: a line has no mark: %s", edit->place, line);
            old = *line == '+' ? old : scratch_format("%s%s\n", old, line + 1);
            new = *line == '-' ? new : scratch_format("%s%s\n", new, line + 1);
        }
        const char *at = strstr(text, old);
        require(at && !strstr(at + 1, old), "%s: %s does not have this exactly once:%s",
                edit->place, edit->file, old);
        text = splice(text, at, strlen(old), new);
    }
    return text;
}

void reader_edit(const reader *self, const block *edit) {
    const char *text = edit->text;
    if (strcmp(edit->language, "diff") == 0) {
        text = patched(scratch_read(self->folder, edit->file, NULL), edit);
    } else if (*edit->above) {
        text = inserted(scratch_read(self->folder, edit->file, NULL), edit);
    }
    scratch_write(self->folder, edit->file, text);
}

static process *start(const reader *self, const char *line) {
    return process_start((command){WORDS("sh", "-c", scratch_format("exec %s", line)),
                                   self->environment, .folder = self->folder.path});
}

static bool opens_window(const char *line) {
    const char *program = scratch_format("%.*s", (int)strcspn(line, " "), line);
    return (strstr(program, "kilnview") || strstr(program, "example-") || begins(line, "./game")) &&
           !strstr(line, "--headless");
}

/* Without its comment, and without its &, since the caller knows what stays running. */
static const char *next_command(const char **text) {
    char *line = next_line(text);
    while (line && *line && line[strlen(line) - 1] == '\\') {
        line = scratch_format("%s\n%s", line, next_line(text));
    }
    if (line) {
        line[strcspn(line, "#&")] = '\0';
    }
    return line;
}

const char *reader_run(reader *self, const block *commands) {
    require(!strstr(commands->text, "&&"), "%s: write one command a line", commands->place);
    const char *said = "";
    const char *rest = commands->text;
    for (const char *line; (line = next_command(&rest));) {
        if (strstr(line, " watch ")) {
            self->watcher = start(self, line);
            process_expect_line(self->watcher, ": wrote ");
        } else if (opens_window(line)) {
            display_expect_no_window();
            self->window = start(self, line);
            display_expect_window(self->window);
        } else {
            process *child = start(self, line);
            require(process_wait(child) == 0, "%s: status %d from %s\n%s%s", commands->place,
                    child->status, line, child->out, child->err);
            said = scratch_format("%s%s", said, child->err);
        }
    }
    return said;
}

static void stop(process **child) {
    if (*child) {
        process_stop(*child, SIGTERM);
        assert_status(*child, 0);
        *child = NULL;
    }
}

void reader_stop(reader *self) {
    stop(&self->window);
    stop(&self->watcher);
}
