#include "compiler/kinds/art/kind.h"

#include "compiler/kinds/art/document.h"
#include "compiler/kinds/art/reading.h"

const document_class art_class = {
    .name = "art",
    .mark = "sources",
    .read = art_document_read,
    .finish = art_sources_read,
    .kinds = JSON_BIT(KILN_KIND_SHEET) | JSON_BIT(KILN_KIND_MAP),
    .addition = true,
};
