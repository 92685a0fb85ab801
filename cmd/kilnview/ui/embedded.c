#include "cmd/kilnview/ui/embedded.h"

#include "compiler/support/embed.h"

EMBED_FILE(viewer_catalogue, "cmd/kilnview/assets.kcat")

kiln_bytes embedded_catalogue(void) {
    return (kiln_bytes){viewer_catalogue,
                        (uintptr_t)viewer_catalogue_end - (uintptr_t)viewer_catalogue};
}
