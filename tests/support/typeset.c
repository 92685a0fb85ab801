#include "tests/support/typeset.h"

#include <math.h>

kiln_catalogue *typeset_bake(scratch tree) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = tree_bake(tree, "a.kcat")}, &error);
    assert_ok(catalogue, error);
    return catalogue;
}

const char *typeset_lines(const kiln_paragraph *paragraph, const char *text) {
    const kiln_paragraph_info *info = kiln_paragraph_get_info(paragraph);
    const char *all = "";
    for (uint32_t i = 0; i < info->line_count; i++) {
        const kiln_text_line *line = &info->lines[i];
        all = scratch_format("%s%s%.*s", all, i ? "|" : "", (int)(line->end - line->start),
                             text + line->start);
    }
    return all;
}

const char *typeset_seen(const kiln_paragraph *paragraph, const char *text) {
    const kiln_paragraph_info *info = kiln_paragraph_get_info(paragraph);
    const char *all = "";
    for (const kiln_text_line *line = info->lines; line < info->lines + info->line_count; line++) {
        all = scratch_format("%s%s", all, line > info->lines ? "|" : "");
        size_t last = SIZE_MAX;
        for (int x = 0; (float)x + 0.5f < line->width; x++) {
            kiln_caret at =
                kiln_paragraph_find_caret(paragraph, line->x + (float)x + 0.5f, line->y);
            size_t start = at.side == KILN_CARET_AFTER ? at.previous : at.offset;
            size_t end = at.side == KILN_CARET_AFTER ? at.offset : at.next;
            all = start == last ? all
                                : scratch_format("%s%.*s", all, (int)(end - start), text + start);
            last = start;
        }
    }
    return all;
}

static uint32_t cluster_at(const kiln_paragraph *paragraph, size_t offset) {
    return kiln_paragraph_get_caret(paragraph, offset, KILN_CARET_BEFORE).cluster;
}

static void check_lines(const kiln_paragraph *paragraph, const kiln_paragraph_options *options) {
    const kiln_paragraph_info *info = kiln_paragraph_get_info(paragraph);
    assert_in_range(info->line_count, 1, options->max_lines ? options->max_lines : UINT32_MAX);
    size_t end = 0;
    for (uint32_t i = 0; i < info->line_count; i++) {
        const kiln_text_line *line = &info->lines[i];
        assert_int_equal(line->start, end);
        end = line->end;
        assert_true(line->width <= info->width && (i == 0 || line->y < line[-1].y));
        if (options->width > 0 && line->width > options->width + 0.02f) {
            /* One cluster, or an ellipsis, is all that may be wider than the paragraph. */
            kiln_caret left = kiln_paragraph_find_caret(paragraph, -1e9f, line->y);
            kiln_caret right = kiln_paragraph_find_caret(paragraph, 1e9f, line->y);
            require(left.cluster <= right.cluster + 1 && right.cluster <= left.cluster + 1,
                    "line %u of \"%s\" is %g wide, not %g", i, options->text, line->width,
                    options->width);
        }
    }
    assert_true(options->max_lines || (end == strlen(options->text) && !info->cut));
    assert_int_equal(cluster_at(paragraph, end), info->cluster_count);
}

/* Each caret is on its line, and a click on it finds one in the same place. */
static void check_caret(const kiln_paragraph *paragraph, const char *text, size_t offset,
                        kiln_caret_side side) {
    const kiln_paragraph_info *info = kiln_paragraph_get_info(paragraph);
    kiln_caret caret = kiln_paragraph_get_caret(paragraph, offset, side);
    assert_true(caret.offset <= offset && caret.line < info->line_count);
    assert_int_equal(cluster_at(paragraph, caret.previous), caret.cluster - (caret.cluster > 0));
    assert_int_equal(cluster_at(paragraph, caret.next),
                     caret.cluster + (caret.cluster < info->cluster_count));
    const kiln_text_line *line = &info->lines[caret.line];
    assert_in_range(caret.offset, line->start, line->end);
    assert_true(caret.y == line->y && isfinite(caret.x));

    kiln_caret found = kiln_paragraph_find_caret(paragraph, caret.x, caret.y + 4);
    kiln_caret again = kiln_paragraph_get_caret(paragraph, found.offset, found.side);
    assert_int_equal(found.line, caret.line);
    assert_true(again.x == found.x && again.line == found.line && again.offset == found.offset);
    require(fabsf(found.x - caret.x) < 0.02f,
            "the caret at %zu of \"%s\" is at %g, and found at %g", offset, text, caret.x, found.x);
}

void typeset_check(const kiln_paragraph *paragraph, const kiln_paragraph_options *options) {
    check_lines(paragraph, options);
    size_t length = strlen(options->text);
    for (size_t offset = 0; offset <= length + 1; offset++) {
        check_caret(paragraph, options->text, offset, KILN_CARET_BEFORE);
        check_caret(paragraph, options->text, offset, KILN_CARET_AFTER);
    }
    uint32_t shown = 0;
    for (uint32_t i = 0; i <= kiln_paragraph_get_info(paragraph)->cluster_count; i++) {
        uint32_t count;
        const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(paragraph, i, &count);
        assert_true(count >= shown);
        for (; shown < count; shown++) {
            assert_true(glyphs[shown].glyph && isfinite(glyphs[shown].x + glyphs[shown].y));
        }
    }
}
