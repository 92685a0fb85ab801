/* Files that are part of a program. The build must be told of each, with kiln_embeds. */
#ifndef COMPILER_SUPPORT_EMBED_H
#define COMPILER_SUPPORT_EMBED_H

#ifdef _WIN32
#define EMBED_ENTER ".section .rdata,\"dr\"\n"
#define EMBED_LEAVE ".text"
#define EMBED_LINKAGE extern
#else
#define EMBED_ENTER ".pushsection .rodata\n"
#define EMBED_LEAVE ".popsection"
#define EMBED_LINKAGE __attribute__((visibility("hidden"))) extern
#endif

/* The file's bytes then run from `symbol` to `symbol_end`. */
#define EMBED_FILE(symbol, path)                                                                   \
    __asm__(EMBED_ENTER #symbol ": .incbin \"" path "\"\n" #symbol "_end:\n" EMBED_LEAVE);         \
    EMBED_LINKAGE const char symbol[], symbol##_end[];

#endif
