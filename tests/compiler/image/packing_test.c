#include "compiler/image/packing.h"
#include "runtime/base/checked.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <math.h>

static kiln_arena arena;

static packing_item *random_items(uint64_t seed, uint32_t count, uint32_t least, uint32_t most) {
    packing_item *items = arena_new(&arena, packing_item, count);
    for (uint32_t i = 0; i < count; i++) {
        items[i].width = least + random_below(&seed, most - least + 1);
        items[i].height = least + random_below(&seed, most - least + 1);
    }
    return items;
}

static bool are_apart(packing_item a, packing_item b, uint32_t room) {
    return a.page != b.page || a.x + a.width + room <= b.x || b.x + b.width + room <= a.x ||
           a.y + a.height + room <= b.y || b.y + b.height + room <= a.y;
}

static void assert_sound(packing_item *items, uint32_t count, packing_options options) {
    packing_pages pages = pack_rectangles(&arena, items, count, options);
    packing_page *reached = arena_new(&arena, packing_page, pages.count);
    for (packing_item *at = items; at < items + count; at++) {
        assert_true(at->page < pages.count);
        assert_true(at->x >= options.padding && at->y >= options.padding);
        assert_int_equal((at->x | at->y) % options.alignment, 0);
        packing_page *end = &reached[at->page];
        end->width = (uint32_t)fmax(end->width, at->x + at->width + options.padding);
        end->height = (uint32_t)fmax(end->height, at->y + at->height + options.padding);
        for (packing_item *other = items; other < at; other++) {
            assert_true(are_apart(*at, *other, options.padding));
        }
    }
    for (uint32_t i = 0; i < pages.count; i++) {
        assert_int_equal(pages.items[i].width, kiln_align(reached[i].width, options.alignment));
        assert_int_equal(pages.items[i].height, kiln_align(reached[i].height, options.alignment));
        assert_true(pages.items[i].width <= options.side && pages.items[i].height <= options.side);
    }
}

TEST(items_are_aligned_and_apart_on_pages_no_larger_than_they_need) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        uint32_t count = 1 + seed * 7 % 120;
        assert_sound(random_items(seed, count, 1, 10 + seed % 100), count,
                     (packing_options){128 + seed, 1 << seed % 4, seed % 5});
    }
}

TEST(thousands_of_items_fill_nine_tenths_of_their_pages) {
    for (uint32_t side = 2048; side <= 4096; side *= 2) {
        packing_item *items = random_items(side, 3000, 8, 160);
        packing_pages pages = pack_rectangles(&arena, items, 3000, (packing_options){.side = side});
        double used = 0, room = 0;
        for (uint32_t i = 0; i < 3000; i++) {
            used += items[i].width * items[i].height;
        }
        for (uint32_t i = 0; i < pages.count; i++) {
            room += pages.items[i].width * pages.items[i].height;
        }
        require(used / room > 0.9, "pages of %u are %.3f full", side, used / room);
    }
}

TEST(equal_items_keep_their_order_on_a_square_page) {
    packing_item *items = random_items(1, 100, 8, 8);
    packing_pages pages = pack_rectangles(&arena, items, 100, (packing_options){.side = 2048});
    assert_true(pages.count == 1 && pages.items->width == 80 && pages.items->height == 80);
    for (uint32_t i = 0; i < 100; i++) {
        assert_true(items[i].x == i % 10 * 8 && items[i].y == i / 10 * 8);
    }
}

TEST(an_item_too_large_has_its_own_page_and_an_empty_one_has_none) {
    packing_item items[] = {{.width = 62, .height = 62}, {.width = 63, .height = 1}, {.width = 9}};
    packing_options options = {.side = 64, .padding = 1};
    packing_pages pages = pack_rectangles(&arena, items, 3, options);
    assert_int_equal(pages.count, 2);
    assert_memory_equal(&pages.items[items[0].page], &((packing_page){64, 64}), 8);
    assert_memory_equal(&pages.items[items[1].page], &((packing_page){65, 3}), 8);
    assert_int_equal(pack_rectangles(&arena, items + 2, 1, options).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_aligned_and_apart_on_pages_no_larger_than_they_need),
        cmocka_unit_test(thousands_of_items_fill_nine_tenths_of_their_pages),
        cmocka_unit_test(equal_items_keep_their_order_on_a_square_page),
        cmocka_unit_test(an_item_too_large_has_its_own_page_and_an_empty_one_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
