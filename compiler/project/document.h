/* What all documents share, and handing each to the reader of its asset_class. */
#ifndef COMPILER_PROJECT_DOCUMENT_H
#define COMPILER_PROJECT_DOCUMENT_H

#include "compiler/project/project.h"

/* A value of "asset_class". One class may declare assets of several kinds, and several classes
 * those of one. */
typedef struct document_class {
    const char *name;
    const char *mark; /* a property that only documents of this class have */
    /* The document's asset_class, version and namespace have been read. */
    void (*read)(project *project, const document *document);
    void (*finish)(project *project); /* optional: once every document has been read */
    uint32_t kinds;                   /* a JSON_BIT for each kind of asset that it declares */
    bool addition;                    /* of "2.0+kiln" */
    bool for_shaders;                 /* part of a shader-only build */
} document_class;

/* Parses the file and sets `root`. False, which has been reported, unless it is a JSON object. */
bool document_load(project *project, document *document);

/* Reports a version that is missing or unknown. False if the rest may be in another format, and is
 * not worth reading. */
bool document_read_version(const document *document);

/* Reads each of the project's documents. NULL ends `classes`. */
void documents_read(project *project, const document_class *const *classes);

#endif
