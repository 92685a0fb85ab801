/* All of libkiln. kiln/core.h gives the conventions. */
#ifndef KILN_H
#define KILN_H

#include <kiln/camera.h>
#include <kiln/catalogue.h>
#include <kiln/forward.h>
#include <kiln/library.h>
#include <kiln/panel.h>
#include <kiln/paragraph.h>
#include <kiln/queue.h>
#include <kiln/screen.h>
#include <kiln/shapes.h>
#include <kiln/sprite.h>
#include <kiln/stylize.h>

#endif
