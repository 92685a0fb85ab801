#include "tests/support/shell.h"

#include <stdio.h>

const char *shell(scratch folder, const char *script) {
    const char *whole = scratch_format(
        "ROOT=$PWD BUILT=$(realpath " BUILD_DIR ") HERE=$1; cd \"$HERE\"\n%s", script);
    process *child = process_run((command){
        .arguments = WORDS("bash", "-euo", "pipefail", "-c", whole, "bash", folder.path),
        .environment = WORDS("LC_ALL=C", "PREFIX", "DESTDIR", "BINDIR", "LIBDIR", "INCLUDEDIR",
                             "DATADIR", "MANDIR"),
        .minutes = 14, /* some scripts build all of Kiln */
    });
    if (child->status != 0) {
        fprintf(stderr, "%s%s", child->out, child->err); /* cmocka would cut it short */
    }
    require(child->status == 0, "status %d from:\n%s", child->status, script);
    return child->out;
}
