/* The images that hold a font's glyphs: white ones first, then those in colour. */
#ifndef COMPILER_KINDS_FONT_PAGES_H
#define COMPILER_KINDS_FONT_PAGES_H

#include "compiler/kinds/font/files.h"

/* Gives measured glyphs their places, and the font its `page_count`. False has been reported. */
bool pages_pack(const asset *font, kiln_glyph *glyphs);

/* Adds a job for each page of a font whose info is otherwise whole. `files` are its faces', and
 * last as long as the project. */
void pages_add(project *project, baker *baker, const asset *font, const font_file *files);

#endif
