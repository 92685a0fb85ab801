/* The maps that art documents list, and the sheets that only those maps ask for. */
#ifndef COMPILER_KINDS_ART_MAPS_H
#define COMPILER_KINDS_ART_MAPS_H

#include "compiler/kinds/art/document.h"

typedef struct art_maps art_maps;

/* It lasts as long as the project, and so must the art that it is given. */
art_maps *art_maps_create(project *project);

/* First, each source that has been read: a map may use the same file. */
void art_maps_offer(art_maps *maps, const art *art);

/* Then each map. The images of its tilesets join its inputs. */
void art_maps_read(art_maps *maps, const art_source *source, art *art);

/* Last, once the listed sheets have their names. */
void art_maps_declare(art_maps *maps);

#endif
