/* Seeded random maps, against the pictures that Tiled's own tmxrasterizer draws of them. */
#include "tests/support/bake.h"

enum {
    MAP_COUNT = 16,
    SIDE = 18, /* of a layer, and so more than a chunk */
};

static uint64_t seed;

static int between(int least, int most) {
    return least + (int)random_below(&seed, (uint32_t)(most - least + 1));
}

static const char *one_of(const char *const *words, int count) {
    return words[between(0, count - 1)];
}

static void write_noise(scratch tree, const char *name, int width, int height) {
    uint32_t pixels[64 * 64];
    for (int i = 0; i < width * height; i++) {
        const uint8_t color[] = {(uint8_t)between(0, 255), (uint8_t)between(0, 255),
                                 (uint8_t)between(0, 255), between(0, 2) ? 255 : 0};
        memcpy(&pixels[i], color, sizeof color);
    }
    scratch_write_png(tree, name, width, height, pixels);
}

/* A hexagon's turns are left out: two rasterisers need not agree on a slanted edge. */
static uint32_t random_tile(bool hexagonal) {
    uint32_t number = (uint32_t)between(1, 8);
    return number | ((uint32_t)between(0, 7) << 29 & (hexagonal ? 0xC0000000 : 0xE0000000));
}

static const char *random_look(void) {
    const char *look = one_of(WORDS("", "", "", "opacity='0.5'", "tintcolor='#ff8040'"), 5);
    int x = between(-9, 9);
    return scratch_format("offsetx='%d' offsety='%d' %s", x, between(-9, 9), look);
}

static const char *tile_layer(int id, bool infinite, bool hexagonal) {
    const char *csv = "";
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t tile = between(0, 2) ? 0 : random_tile(hexagonal);
        csv = scratch_format("%s%s%u", csv, i ? "," : "", tile);
    }
    if (infinite) {
        int x = between(-20, 5);
        csv = scratch_format("<chunk x='%d' y='%d' width='%d' height='%d'>%s</chunk>", x,
                             between(-20, 5), SIDE, SIDE, csv);
    }
    return scratch_format("<layer id='%d' name='' width='%d' height='%d' %s>"
                          "<data encoding='csv'>%s</data></layer>\n",
                          id, SIDE, SIDE, random_look(), csv);
}

/* Tiled projects an isometric map's positions, and multiples of 4 stay whole. */
static const char *object_layer(int id) {
    const char *objects = "";
    for (int i = 1; i <= 24; i++) {
        uint32_t tile = random_tile(true);
        bool large = (tile & 0xFF) > 4;
        int x = 4 * between(2, 16);
        int y = 4 * between(2, 16);
        objects = scratch_format(
            "%s<object id='%d' gid='%u' x='%d' y='%d' width='%d' height='%d' rotation='%d'/>\n",
            objects, i, tile, x, y, large ? 14 : 12, large ? 20 : 8, 90 * between(0, 3));
    }
    const char *order = one_of(WORDS("index", "topdown"), 2);
    return scratch_format("<objectgroup id='%d' draworder='%s' %s>%s</objectgroup>\n", id, order,
                          random_look(), objects);
}

static const char *map_attributes(const char *orientation, bool infinite) {
    const char *order = one_of(WORDS("right-down", "right-up", "left-down", "left-up"), 4);
    const char *axis = one_of(WORDS("x", "y"), 2);
    return scratch_format("version='1.8' orientation='%s' renderorder='%s' staggeraxis='%s'"
                          " staggerindex='%s' hexsidelength='4' width='%d' height='%d'"
                          " tilewidth='12' tileheight='8' infinite='%d'",
                          orientation, order, axis, one_of(WORDS("odd", "even"), 2), SIDE, SIDE,
                          infinite);
}

static void write_map(scratch tree, int number) {
    const char *const *orientations = WORDS("orthogonal", "isometric", "staggered", "hexagonal");
    bool hexagonal = number % 4 == 3;
    /* Tiled 1.8 crops the picture of an infinite isometric map in the wrong place. */
    bool infinite = number / 4 % 2 && number % 4 != 1;
    const char *attributes = map_attributes(orientations[number % 4], infinite);
    const char *back = tile_layer(2, infinite, hexagonal);
    const char *front = tile_layer(4, infinite, hexagonal);
    const char *objects = object_layer(5);
    scratch_write_json(
        tree, scratch_format("graphics/map%d.tmx", number),
        "<map %s>\n"
        "<tileset firstgid='1' name='small' tilewidth='12' tileheight='8' tilecount='4' "
        "columns='4'>"
        "<image source='small.png' width='48' height='8'/></tileset>\n"
        "<tileset firstgid='5' name='large' tilewidth='14' tileheight='20' tilecount='4'"
        " columns='4'><tileoffset x='-3' y='2'/>"
        "<image source='large.png' width='56' height='20'/></tileset>\n"
        "<imagelayer id='1' offsetx='5' offsety='3' repeatx='%d' repeaty='%d'>"
        "<image source='sky.png' width='30' height='22'/></imagelayer>\n"
        "%s<group id='3' %s>%s%s</group></map>\n",
        attributes, number % 3 > 0, number % 3 > 1, back, random_look(), front, objects);
}

/* Colours are compared as they would show over black. */
static bool is_near(const uint8_t *a, const uint8_t *b) {
    bool near = abs(a[3] - b[3]) <= 3;
    for (int i = 0; i < 3; i++) {
        near &= abs(a[i] * a[3] - b[i] * b[3]) <= 4 * 255;
    }
    return near;
}

static void assert_drawn_alike(scratch tree, int number) {
    const char *file = scratch_format("graphics/map%d.tmx", number);
    assert_status(
        process_run((command){.arguments = WORDS("tmxrasterizer", "--no-smoothing", file, "a.png"),
                              .environment = WORDS("QT_QPA_PLATFORM=offscreen"),
                              .folder = tree.path}),
        0);
    assert_status(run_program_in(tree.path, built_program("kilnview"), "game.kcat", "--headless",
                                 "--screenshot", "b.png", "--asset",
                                 scratch_format("w:map%d", number)),
                  0);
    int width, height, our_width, our_height;
    const uint8_t *theirs = scratch_read_png(tree, "a.png", &width, &height);
    const uint8_t *ours = scratch_read_png(tree, "b.png", &our_width, &our_height);
    require(our_width == width && our_height == height, "%s is %d by %d, not %d by %d", file,
            our_width, our_height, width, height);
    for (int i = 0; i < width * height; i++, theirs += 4, ours += 4) {
        require(is_near(ours, theirs), "%s differs at (%d, %d)", file, i % width, i / width);
    }
}

TEST(random_maps_look_as_in_tiled) {
    scratch tree = scratch_new();
    write_noise(tree, "graphics/small.png", 48, 8);
    write_noise(tree, "graphics/large.png", 56, 20);
    write_noise(tree, "graphics/sky.png", 30, 22);
    for (int i = 0; i < MAP_COUNT; i++) {
        write_map(tree, i);
    }
    tree_write_index(tree, "art.json");
    scratch_write_json(tree, "graphics/art.json",
                       "{'asset_class': 'art', 'version': '2.0+kiln', 'namespace': 'w',"
                       " 'filter': 'nearest', 'sources': [{'file': '*.tmx'}]}");
    tree_bake(tree, "game.kcat");
    for (int i = 0; i < MAP_COUNT; i++) {
        assert_drawn_alike(tree, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_maps_look_as_in_tiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
