/* The fenced blocks of a page of the manual. docs/testing.md says what a fence's words mean. */
#ifndef TESTS_DOCS_PAGE_H
#define TESTS_DOCS_PAGE_H

#include "tests/support/process.h"
#include "tests/support/scratch.h"

typedef struct block {
    const char *place;   /* "docs/page.md:12" */
    const char *heading; /* the last one before it, without its #s */
    const char *prose;   /* between the block before and this one */
    char language[16];
    char file[128]; /* or "" */
    char above[64]; /* or "" */
    const char *text;
    const struct block *next;
} block;

typedef struct page {
    const block *blocks;
    const char *prose;   /* all that is outside the blocks */
    const char *anchors; /* of the headings, as GitHub makes them: "#one\n#two\n" */
} page;

page page_read(const char *path);

/* README.md and the pages of docs/, and then NULL. */
const char *const *page_paths(void);

/* The first block fenced as `language` in a page of docs/. */
const char *documented_block(const char *name, const char *language);

/* The next line of `*text`, without its newline, or NULL at the end. */
char *next_line(const char **text);

bool begins(const char *text, const char *start);

#endif
