#include "cmd/manifestc/commands.h"

#include "cmd/common/reporting.h"
#include "cmd/common/writing.h"
#include "compiler/output/starter.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <stdio.h>
#include <string.h>

/* One word of a shell's command, to be pasted. */
static const char *shell_word(kiln_arena *arena, const char *text) {
    if (WINDOWS_PATHS) {
        /* No name there has a double quote. */
        return strpbrk(text, " #$&'(),;=@^`{}") ? arena_format(arena, "\"%s\"", text) : text;
    }
    if (!strpbrk(text, " !\"#$&'()*;<>?[\\]^`{|}~")) {
        return text;
    }
    text_stream word;
    FILE *stream = text_stream_open(&word);
    fputc('\'', stream);
    for (; *text; text++) {
        fprintf(stream, *text == '\'' ? "'\\%c'" : "%c", *text);
    }
    fputc('\'', stream);
    return text_stream_close(arena, &word);
}

static exit_status run_init(invocation *call) {
    report *report = report_create(NULL);
    bool written = starter_write(call->operands[0], option_given(call, &force_option), report);
    reporting_print(call, report_finish(report));
    report_destroy(report);
    if (!written) {
        return STATUS_FAILED;
    }
    const char *folder = text_printable(&call->arena, call->operands[0]);
    printf("Wrote a starter tree in %s. To bake it and look at it:\n"
           "  manifestc build %s -o game.kcat\n"
           "  kilnview game.kcat\n",
           folder, shell_word(&call->arena, folder));
    return STATUS_DONE;
}

const command_spec init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "write a starter tree",
    .details = "Writes a starter tree in DIR/graphics: an index, an art document, two animated\n"
               "sprites, a tileset, a font, a material, and the schemas that give an editor\n"
               "completion. If any of these files exists, it writes none.\n",
    .options = {&force_option},
    .examples = {{"Start a game's assets", "assets"}},
    .run = run_init,
};
