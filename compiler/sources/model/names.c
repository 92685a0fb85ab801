#include "compiler/sources/model/names.h"

#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* The Latin letters that Unicode does not take apart into a plain one and an accent. */
static const struct {
    uint32_t letter;
    const char *plain;
} odd_letters[] = {
    {U'ß', "ss"}, {U'æ', "ae"}, {U'ð', "d"},  {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"},
    {U'ħ', "h"},  {U'ı', "i"},  {U'ĳ', "ij"}, {U'ĸ', "k"}, {U'ŀ', "l"},  {U'ł', "l"},
    {U'ŉ', "n"},  {U'ŋ', "n"},  {U'œ', "oe"}, {U'ŧ', "t"}, {U'ſ', "s"},
};

/* In lower case, and without its accents. */
static uint32_t base_letter(uint32_t character) {
    utf8proc_int32_t parts[4] = {0};
    utf8proc_decompose_char((utf8proc_int32_t)character, parts, KILN_COUNT(parts),
                            UTF8PROC_DECOMPOSE, NULL);
    return (uint32_t)utf8proc_tolower(parts[0]);
}

static bool is_punctuation(uint32_t character) {
    return character < U'À' || character == U'×' || character == U'÷' || character == 0x3000 ||
           (character >= 0x2000 && character < 0x2070);
}

/* Room for "u10ffff". */
typedef char spelling[12];

/* A space parts words, and "" is dropped. */
static void spell(uint32_t character, spelling out) {
    if (character < 0x80) {
        bool kept = isalnum((int)character) || character == '_' || character == '-';
        out[0] = (char)(kept ? tolower((int)character) : ' ');
        out[1] = '\0';
        return;
    }
    uint32_t base = base_letter(character);
    for (size_t i = 0; i < KILN_COUNT(odd_letters); i++) {
        if (odd_letters[i].letter == base) {
            sprintf(out, "%s", odd_letters[i].plain);
            return;
        }
    }
    if (base < 0x80 && isalnum((int)base)) {
        sprintf(out, "%c", (int)base);
    } else if (is_punctuation(character)) {
        sprintf(out, " ");
    } else if (character >= 0x300 && character < 0x370) {
        out[0] = '\0'; /* an accent that Unicode has no joined form for */
    } else {
        sprintf(out, "u%04x", character);
    }
}

static bool is_joiner(char letter) {
    return letter == '_' || letter == '-';
}

const char *name_from_text(kiln_arena *arena, const char *text) {
    text = text_composed(arena, text);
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

bool has_image_extension(const char *name) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga"};
    bool found = false;
    for (size_t i = 0; i < KILN_COUNT(extensions); i++) {
        found = found || text_ends_with(name, extensions[i]);
    }
    return found;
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
