#include "cmd/common/compiling.h"
#include "cmd/manifestc/commands.h"

static const command_spec *const commands[] = {
    &init_command,
    &check_command,
    &build_command,
    &watch_command,
    &verify_command,
    &inspect_command,
    &extract_command,
    &diff_command,
    &import_command,
    &pack_command,
    NULL,
};

static const program_spec program = {
    .name = "manifestc",
    .summary = "Checks graphics manifests, and bakes them into a catalogue.",
    .commands = commands,
};

int main(int argc, char **argv) {
    return program_main(&program, argc, argv);
}
