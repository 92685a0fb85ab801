#include "compiler/sources/names.h"

#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* The plain letter for each character from U+00C0 to U+017F; `*` stands for two, below. */
#define FIRST_ACCENTED 0xC0
static const char plain_letters[] = "aaaaaa*ceeeeiiiidnooooo ouuuuy**"
                                    "aaaaaa*ceeeeiiiidnooooo ouuuuy*y"
                                    "aaaaaaccccccccddddeeeeeeeeeegggg"
                                    "gggghhhhiiiiiiiiii**jjkkklllllll"
                                    "lllnnnnnnnnnoooooo**rrrrrrssssss"
                                    "ssttttttuuuuuuuuuuuuwwyyyzzzzzzs";

static const char *letter_pair(uint32_t character) {
    switch (character) {
    case 0xC6:
    case 0xE6:
        return "ae";
    case 0xDE:
    case 0xFE:
        return "th";
    case 0xDF:
        return "ss";
    case 0x132:
    case 0x133:
        return "ij";
    default:
        return "oe";
    }
}

/* Room for "u10ffff". */
typedef char spelling[12];

/* A space parts words, and "" is dropped. */
static void spell(uint32_t character, spelling out) {
    bool punctuation = character < FIRST_ACCENTED || character == 0x3000 ||
                       (character >= 0x2000 && character < 0x2070);
    if (character < 0x80 && (isalnum((int)character) || strchr("_-", (int)character))) {
        sprintf(out, "%c", tolower((int)character));
    } else if (punctuation) {
        sprintf(out, " ");
    } else if (character - FIRST_ACCENTED < sizeof plain_letters - 1) {
        const char *letter = &plain_letters[character - FIRST_ACCENTED];
        sprintf(out, *letter == '*' ? "%s" : "%.1s",
                *letter == '*' ? letter_pair(character) : letter);
    } else if (character >= 0x300 && character < 0x370) {
        out[0] = '\0'; /* an accent stored apart from its letter, as macOS does */
    } else {
        sprintf(out, "u%04x", character);
    }
}

static bool is_joiner(char letter) {
    return letter == '_' || letter == '-';
}

const char *name_from_text(kiln_arena *arena, const char *text) {
    /* No character's spelling is more than three times its length in UTF-8. */
    char *name = arena_new(arena, char, 3 * strlen(text) + 1);
    char *end = name;
    bool parted = false;
    while (*text) {
        uint32_t character;
        size_t length = utf8_decode(text, &character);
        spelling letters;
        spell(length ? character : ' ', letters);
        text += length ? length : 1;
        if (letters[0] == ' ') {
            parted = true;
        } else if (letters[0] && (end > name || !is_joiner(letters[0]))) {
            if (parted && end > name && !is_joiner(end[-1]) && !is_joiner(letters[0])) {
                *end++ = '-';
            }
            end = stpcpy(end, letters);
            parted = false;
        }
    }
    return name;
}

char *file_stem(kiln_arena *arena, const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return arena_slice(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

const char *cut_frame_number(kiln_arena *arena, char *stem) {
    char *end = stem + strlen(stem);
    end -= end > stem && end[-1] == ')';
    char *start = end;
    while (start > stem && isdigit((unsigned char)start[-1])) {
        start--;
    }
    if (start == end) {
        return NULL;
    }
    const char *digits = start;
    while (*digits == '0' && digits + 1 < end) {
        digits++;
    }
    const char *number = arena_slice(arena, digits, (size_t)(end - digits));
    while (start > stem && strchr("_-. (", start[-1])) {
        start--;
    }
    *start = '\0';
    return number;
}
