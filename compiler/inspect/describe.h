/* A catalogue as JSON, for `inspect --json` and for comparing. The fields come from the format's
 * own tables, so nothing that a catalogue stores is left out. */
#ifndef COMPILER_INSPECT_DESCRIBE_H
#define COMPILER_INSPECT_DESCRIBE_H

#include "runtime/format/record.h"

#include <cJSON.h>
#include <stdio.h>

/* It holds one asset at a time, since shared clips can make the text far larger than the file. */
void describe_catalogue(const kiln_catalogue *catalogue, FILE *file);

/* What the asset is, without how it is stored. The caller deletes it. */
cJSON *describe_asset(kiln_kind kind, const void *asset);

#endif
