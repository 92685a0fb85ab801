#include "compiler/os/code_page.h"

#include "compiler/os/windows/private.h"

/* Windows fills a page's holes with controls and private characters, where iconv has none. */
static bool is_filler(uint32_t page, wchar_t unit) {
    return page < CODE_PAGE_MAC_ROMAN &&
           ((unit >= 0x80 && unit < 0xA0) || (unit >= 0xE000 && unit < 0xF900));
}

static uint32_t decode(uint32_t page, uint32_t code) {
    const char bytes[] = {(char)(code >> 8), (char)code};
    int size = code > 0xFF ? 2 : 1;
    wchar_t units[2];
    int count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes + 2 - size, size, units, 2);
    return code <= 0xFFFF && count == 1 && !is_filler(page, units[0]) ? units[0] : 0;
}

bool code_page_decode(uint32_t page, uint32_t *codes, uint32_t count) {
    if (!IsValidCodePage(page)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        codes[i] = decode(page, codes[i]);
    }
    return true;
}
