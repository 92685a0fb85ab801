/* A catalogue as JSON, for `inspect --json` and for comparing. The fields come from the format's
 * own tables, so nothing that a catalogue stores is left out. The caller deletes each result. */
#ifndef COMPILER_INSPECT_DESCRIBE_H
#define COMPILER_INSPECT_DESCRIBE_H

#include "runtime/format/record.h"

#include <cJSON.h>

cJSON *describe_catalogue(const kiln_catalogue *catalogue);

/* What the asset is, without how it is stored. */
cJSON *describe_asset(kiln_kind kind, const void *asset);

#endif
