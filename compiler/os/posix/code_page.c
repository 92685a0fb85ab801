#include "compiler/os/code_page.h"

#include "runtime/format/bytes.h"

#include <iconv.h>
#include <stdio.h>

static iconv_t open_page(uint32_t page) {
    bool iso = page > CODE_PAGE_ISO_8859 && page <= CODE_PAGE_ISO_8859 + 16;
    char numbered[24];
    snprintf(numbered, sizeof numbered, "%s%u", iso ? "ISO-8859-" : "CP",
             iso ? page - CODE_PAGE_ISO_8859 : page);
    return iconv_open("UTF-32LE", page == CODE_PAGE_MAC_ROMAN ? "MACINTOSH"
                                  : page == CODE_PAGE_KOI8_R  ? "KOI8-R"
                                  : page == CODE_PAGE_KOI8_U  ? "KOI8-U"
                                  : page == CODE_PAGE_EUC_JP  ? "EUC-JP"
                                                              : numbered);
}

static uint32_t decode(iconv_t converter, uint32_t code) {
    char bytes[] = {(char)(code >> 8), (char)code};
    size_t left = code > 0xFF ? 2 : 1;
    char *from = bytes + sizeof bytes - left;
    uint8_t characters[8] = {0};
    char *to = (char *)characters;
    size_t room = sizeof characters;
    iconv(converter, &from, &left, &to, &room);
    /* Some converters hold a letter back, in case an accent follows. */
    iconv(converter, NULL, NULL, &to, &room);
    return code <= 0xFFFF && left == 0 && room == 4 ? kiln_load32(characters) : 0;
}

bool code_page_decode(uint32_t page, uint32_t *codes, uint32_t count) {
    iconv_t converter = open_page(page);
    if ((intptr_t)converter == -1) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        codes[i] = decode(converter, codes[i]);
    }
    iconv_close(converter);
    return true;
}
