#include "cmd/kilnview/viewer.h"

#include <stdlib.h>

bool viewer_open_library(const viewer *viewer, kiln_library_options options, kiln_library **library,
                         kiln_error *error) {
    options.device = viewer->device;
    options.watch = viewer->watch;
    options.workers = KILN_SPARE_CORES;
    *library = kiln_library_create(&options, error);
    uint32_t count = viewer->call->operand_count;
    kiln_layer *layers = must(calloc(count, sizeof *layers));
    for (uint32_t i = 0; i < count; i++) {
        layers[i].path = viewer->call->operands[i];
    }
    bool requested = *library && kiln_library_set_layers(*library, layers, count, error);
    free(layers);
    return requested && (kiln_library_finish(*library, error) || viewer->watch);
}
