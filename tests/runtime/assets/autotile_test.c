#include "tests/runtime/catalogue/sample.h"

#include <float.h>

enum {
    NO_MATCH = 1000 + KILN_AUTOTILE_NO_MATCH,
    INCOMPLETE = 1000 + KILN_AUTOTILE_INCOMPLETE,
};

/* Sites are written from north, clockwise: a digit is a terrain, 'o' outside and '?' unknown. */
static const char *sites;
static char asked[16]; /* the directions, as digits */

static kiln_site sample(void *user, kiln_direction direction, uint32_t *terrain) {
    (void)user;
    asked[strlen(asked)] = (char)('0' + direction);
    char site = sites[direction];
    *terrain = site - '0';
    return site == 'o' ? KILN_SITE_OUTSIDE : site == '?' ? KILN_SITE_UNKNOWN : KILN_SITE_KNOWN;
}

static uint32_t choose(const kiln_autotile *rule, const char *around, kiln_autotile_query query) {
    sites = around;
    memset(asked, 0, sizeof asked);
    query.sample = sample;
    uint32_t cell = KILN_NO_CELL;
    kiln_autotile_result result = kiln_autotile_choose(rule, &query, &cell);
    assert_int_equal(cell != KILN_NO_CELL, result == KILN_AUTOTILE_CHOSEN);
    return result == KILN_AUTOTILE_CHOSEN ? cell : 1000 + result;
}

#define assert_chooses(rule, around, expected, ...)                                                \
    assert_int_equal(choose(&(rule), around, (kiln_autotile_query){__VA_ARGS__}), expected)

static const kiln_terrain terrains[] = {{.id = 1}, {.id = 2}};

static const kiln_autotile corners = {
    .type = KILN_AUTOTILE_WANG_CORNER,
    .terrains = terrains,
    .terrain_count = 2,
    ITEMS(tiles, tile_count, kiln_wang_tile, {{0, 0, 0, 1, 0, 1, 0, 1}, 10, 1},
          {{0, 1, 0, 1, 0, 1, 0, 1}, 11, 1}, {{0, 2, 0, 1, 0, 1, 0, 1}, 12, 1}),
};

TEST(wang_rules_ask_only_for_their_own_sites_in_order) {
    assert_chooses(corners, "?2?1?1?1", 12, 0);
    assert_string_equal(asked, "1357");
    assert_chooses(corners, "?0?1?1?1", 10, 0);
    assert_chooses(corners, "?1?2?1?1", NO_MATCH, 0);

    kiln_autotile edges = corners;
    edges.type = KILN_AUTOTILE_WANG_EDGE;
    edges.tiles = &(kiln_wang_tile){{1, 0, 2, 0, 0, 0, 2, 0}, 20, 1};
    edges.tile_count = 1;
    assert_chooses(edges, "1?2?0?2?", 20, 0);
    assert_string_equal(asked, "0246");
}

TEST(outside_and_unknown_each_have_their_policy) {
    assert_chooses(corners, "-o-1-1-1", 10, .terrain = 2);
    assert_chooses(corners, "-o-1-1-1", 12, .terrain = 2, .outside = KILN_POLICY_CENTER);
    assert_chooses(corners, "-o-1-1-1", INCOMPLETE, .outside = KILN_POLICY_UNRESOLVED);
    assert_chooses(corners, "-?-1-1-1", INCOMPLETE, .outside = KILN_POLICY_CENTER);
    assert_string_equal(asked, "1357");
    assert_chooses(corners, "-?-1-1-1", 10, .terrain = 2, .unknown = KILN_POLICY_EMPTY);
    assert_chooses(corners, "-?-1-1-1", 11, .terrain = 1, .unknown = KILN_POLICY_CENTER);
}

TEST(an_undeclared_wang_terrain_is_unknown) {
    assert_chooses(corners, "-7-1-1-1", INCOMPLETE, 0);
    assert_chooses(corners, "-7-1-1-1", 10, .unknown = KILN_POLICY_EMPTY);
    assert_chooses(corners, "-o-1-1-1", INCOMPLETE, .terrain = 7, .outside = KILN_POLICY_CENTER);
}

/* SplitMix64's first outputs for the seeds 0, 1, 2 and 3 are 0xE220..., 0x910A..., 0x9758... and
 * 0x1D0B...: the fractions 0.8833, 0.5666, 0.5912 and 0.1135. */
TEST(the_seed_picks_a_variant_by_weight_in_document_order) {
    const double scales[] = {1, DBL_MAX / 64, 1e-300};
    for (int i = 0; i < 3; i++) {
        kiln_wang_tile tiles[] = {{{0}, 5, 57 * scales[i]},
                                  {{0}, 3, 31 * scales[i]},
                                  {{0}, 4, 12 * scales[i]},
                                  {{0, 1}, 9, 60 * scales[i]}};
        kiln_autotile rule = {.tiles = tiles, .tile_count = 4};
        assert_chooses(rule, "00000000", 4, .seed = 0);
        assert_chooses(rule, "00000000", 5, .seed = 1);
        assert_chooses(rule, "00000000", 3, .seed = 2);
        assert_chooses(rule, "00000000", 5, .seed = 3);
    }
}

/* A rule in which each mask has the cell of its own number. */
static kiln_autotile every_mask(kiln_autotile rule) {
    static kiln_mask_case cases[256];
    for (uint32_t i = 0; i < 256; i++) {
        cases[i] = (kiln_mask_case){i, i};
    }
    rule.cases = cases;
    rule.case_count = 1u << rule.bit_count;
    return rule;
}

TEST(a_neighbour_connects_when_it_has_the_tiles_own_terrain) {
    kiln_autotile rule = every_mask(
        (kiln_autotile){.type = KILN_AUTOTILE_FOUR_NEIGHBOR,
                        ITEMS(bits, bit_count, kiln_direction, KILN_WEST, KILN_NORTH, KILN_SOUTH)});
    assert_chooses(rule, "5???6?5?", 1 + 2, .terrain = 5);
    assert_string_equal(asked, "046");
    assert_chooses(rule, "00000000", 0, .terrain = 0);
    assert_chooses(rule, "o-?-5-0-", 4, .terrain = 5);
    assert_chooses(rule, "o-?-5-0-", 2 + 4, .terrain = 5, .outside = KILN_POLICY_CENTER);
    assert_chooses(rule, "?-?-5-0-", INCOMPLETE, .terrain = 5);
    rule.case_count = 7;
    assert_chooses(rule, "55555555", NO_MATCH, .terrain = 5);
}

TEST(a_diagonal_needs_both_cardinals_unless_it_is_independent) {
    kiln_autotile rule = every_mask(
        (kiln_autotile){.type = KILN_AUTOTILE_EIGHT_NEIGHBOR,
                        ITEMS(bits, bit_count, kiln_direction, KILN_NORTH_WEST, KILN_NORTH_EAST)});
    assert_chooses(rule, "110???11", 1, .terrain = 1);
    assert_string_equal(asked, "01267");
    assert_chooses(rule, "011???11", 0, .terrain = 1);
    assert_chooses(rule, "00????00", INCOMPLETE, .terrain = 1);
    assert_chooses(rule, "?1?????1", 3, .terrain = 1, .independent_diagonals = true);
    assert_string_equal(asked, "17");
}

TEST(eight_neighbours_make_the_47_tiles_of_a_blob_set) {
    kiln_autotile rule =
        every_mask((kiln_autotile){.type = KILN_AUTOTILE_EIGHT_NEIGHBOR,
                                   ITEMS(bits, bit_count, kiln_direction, 0, 1, 2, 3, 4, 5, 6, 7)});
    bool seen[256] = {false};
    int distinct = 0;
    for (int set = 0; set < 256; set++) {
        char around[9] = "";
        for (int i = 0; i < 8; i++) {
            around[i] = set >> i & 1 ? '1' : '2';
        }
        uint32_t mask = choose(&rule, around, (kiln_autotile_query){.terrain = 1}) % 256;
        distinct += !seen[mask];
        seen[mask] = true;
    }
    assert_int_equal(distinct, 47);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wang_rules_ask_only_for_their_own_sites_in_order),
        cmocka_unit_test(outside_and_unknown_each_have_their_policy),
        cmocka_unit_test(an_undeclared_wang_terrain_is_unknown),
        cmocka_unit_test(the_seed_picks_a_variant_by_weight_in_document_order),
        cmocka_unit_test(a_neighbour_connects_when_it_has_the_tiles_own_terrain),
        cmocka_unit_test(a_diagonal_needs_both_cardinals_unless_it_is_independent),
        cmocka_unit_test(eight_neighbours_make_the_47_tiles_of_a_blob_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
