/* Sprite and tileset documents. */
#ifndef COMPILER_KINDS_SHEET_SHEET_H
#define COMPILER_KINDS_SHEET_SHEET_H

#include "compiler/project/project.h"
#include "compiler/sources/model/art.h"

void sheet_document_read(project *project, const document *document);

pivot sheet_read_pivot(const json *node);

/* Finds each sheet's material, and checks that it can draw cells. */
void sheets_resolve(project *project);

/* What the material lacks for drawing cells, or NULL. */
const char *sheet_material_needs(project *project, const asset *material);

/* How the sheet's material samples its image: NULL where it states no policy. False if that is
 * unknown, because the material is faulty or has no sampler for it. */
bool sheet_sampling(const asset *sheet, const kiln_sampling **policy);

/* Where the document states the frames of `clip`, one of the sheet's: in the entry's animations,
 * or by naming a profile. */
const json *sheet_clip_node(const asset *sheet, const kiln_clip *clip);

#endif
