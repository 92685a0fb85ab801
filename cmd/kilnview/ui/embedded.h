#ifndef CMD_KILNVIEW_UI_EMBEDDED_H
#define CMD_KILNVIEW_UI_EMBEDDED_H

#include <kiln/value.h>

/* The catalogue baked from cmd/kilnview/assets, which is inside the program. */
kiln_bytes embedded_catalogue(void);

#endif
