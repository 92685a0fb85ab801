/* The encodings that came before Unicode, by the numbers that Windows gives them. */
#ifndef COMPILER_OS_CODE_PAGE_H
#define COMPILER_OS_CODE_PAGE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    CODE_PAGE_MAC_ROMAN = 10000,
    CODE_PAGE_KOI8_R = 20866,
    CODE_PAGE_KOI8_U = 21866,
    CODE_PAGE_EUC_JP = 20932,
    CODE_PAGE_ISO_8859 = 28590, /* plus the number of the part, up to 16 */
};

/* Turns each code, of one byte or of two with the first above, into its Unicode character, or into
 * 0 if it has none. Fails if the system lacks the code page. */
bool code_page_decode(uint32_t page, uint32_t *codes, uint32_t count);

#endif
