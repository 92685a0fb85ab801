/* cJSON accepts much that is not JSON, and keeps no positions. So a scan goes first: it refuses
 * all that RFC 8259 does, and lays out one node for each value, in the shape of cJSON's tree. */
#ifndef COMPILER_JSON_SCAN_H
#define COMPILER_JSON_SCAN_H

#include "compiler/json/json.h"

#define JSON_NUMBER_BYTES "+-.0123456789Ee"

/* The root, whose nodes have no `value` or `key` yet; or NULL, after reporting the first mistake.
 *
 * cJSON cannot read very long numbers. If there are any, `*blanked` is set to a copy of the text
 * in which each is 0. */
json *json_scan(const json_document *document, size_t size, char **blanked);

#endif
