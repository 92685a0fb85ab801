/* libkiln-text: paragraphs in any script, by HarfBuzz, FriBidi and libunibreak.
 *
 * Give a shaper to kiln_paragraph_create for ligatures, marks, joining, mixed directions and
 * Unicode's line breaks. */
#ifndef KILN_SHAPING_H
#define KILN_SHAPING_H

#include <kiln/paragraph.h>

/* One serves every font, and keeps what it has learnt of the faces that it last used. So one thread
 * at a time may lay out the paragraphs that share it. `allocator` may be NULL; the three libraries
 * use malloc whatever it is. */
KILN_API kiln_shaper *kiln_shaper_create(const kiln_allocator *allocator, kiln_error *error);

/* It lives on for as long as a paragraph uses it. */
KILN_API void kiln_shaper_destroy(kiln_shaper *shaper);

#endif
