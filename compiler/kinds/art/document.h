/* Art documents: lists of artists' own files. */
#ifndef COMPILER_KINDS_ART_DOCUMENT_H
#define COMPILER_KINDS_ART_DOCUMENT_H

#include "compiler/project/project.h"
#include "compiler/sources/model/art.h"

/* What a document states for all its sources, and each may state for itself. */
typedef struct art_settings {
    kiln_filter filter;
    const char *atlas; /* or NULL */
    const json *shader;
    const pivot *pivot;       /* or NULL */
    const json *options_node; /* or NULL */
    kiln_image_options options;
} art_settings;

/* One entry of "exclude". */
typedef struct art_exclusion {
    const json *node;
    const char *pattern;
    bool matched;
    const char *near_miss; /* a path that it would match in another letter case, or NULL */
} art_exclusion;

/* One entry of "sources". */
typedef struct art_source {
    const document *document;
    const json *node;
    const json *path; /* its "file" or "folder" */
    art_settings settings;
    art_options options;

    bool loose;        /* the files are the frames in `folder`; otherwise each is a source */
    bool searched;     /* they were found by a pattern or in a folder */
    tree_file folder;  /* where that search began */
    const char *start; /* the same, from the graphics folder */
    tree_file_list files;
    LIST(art_exclusion) exclusions;
    tree_file_list excluded; /* what the search met and left out, by name only */
} art_source;

/* Adds to the project's art_sources, with their files found but not read. */
void art_document_read(project *project, const document *document);

#endif
