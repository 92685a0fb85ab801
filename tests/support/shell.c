#include "tests/support/shell.h"

const char *shell(scratch folder, const char *script) {
    const char *whole = scratch_format(
        "ROOT=$PWD BUILT=$(realpath " BUILD_DIR ") HERE=$1; cd \"$HERE\"\n%s", script);
    process *child = process_run((command){
        .arguments = WORDS("bash", "-euo", "pipefail", "-c", whole, "bash", folder.path),
        .environment = WORDS("LC_ALL=C", "PREFIX", "DESTDIR", "BINDIR", "LIBDIR", "INCLUDEDIR",
                             "DATADIR", "MANDIR"),
    });
    require(child->status == 0, "status %d from:\n%s\n%s%s", child->status, script, child->out,
            child->err);
    return child->out;
}
