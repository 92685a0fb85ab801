/* What all documents share, and handing each to the reader of its asset_class. */
#ifndef COMPILER_PROJECT_DOCUMENT_H
#define COMPILER_PROJECT_DOCUMENT_H

#include "compiler/project/project.h"

/* Parses the file and sets `root`. False, which has been reported, unless it is a JSON object. */
bool document_load(project *project, document *document);

/* Reports a version that is missing or unknown. False if the rest may be in another format, and is
 * not worth reading. */
bool document_read_version(const document *document);

/* Reads each of the project's documents. */
void documents_read(project *project);

#endif
