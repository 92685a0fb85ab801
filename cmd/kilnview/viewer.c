#include "cmd/kilnview/viewer.h"

bool viewer_open_library(const viewer *viewer, kiln_library_options options, kiln_library **library,
                         kiln_error *error) {
    options.device = viewer->device;
    options.watch = viewer->watch;
    options.workers = KILN_SPARE_CORES;
    *library = kiln_library_create(&options, error);
    return *library &&
           kiln_library_set_layers(*library, viewer->layers, viewer->layer_count, error) &&
           (kiln_library_finish(*library, error) || viewer->watch);
}

bool viewer_print(FILE *stream, const char *prefix, const char *text) {
    fputs(prefix, stream);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        /* In UTF-8, the C1 controls are C2 80 to C2 9F. */
        bool c1 = at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F;
        at += c1;
        if (*at == '\n') {
            fputc(' ', stream);
        } else if (c1 || *at < ' ' || *at == 0x7F) {
            fprintf(stream, "\\x%02x", *at);
        } else {
            fputc(*at, stream);
        }
    }
    fputc('\n', stream);
    return fflush(stream) == 0;
}
