/* Baking 100,000 sprites against baking 10,000 ten times over. The larger tree may take at most 15
 * times as long as the smaller, which is a ratio of two thirds. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"

enum {
    SMALL_COUNT = 10000,
    FACTOR = 10,
    ROUNDS = 3
};

static void bake_once(void *files) {
    tree_bake(files);
}

static void bake_repeatedly(void *files) {
    for (int i = 0; i < FACTOR; i++) {
        tree_bake(files);
    }
}

int main(void) {
    tree large = tree_of_sprites("scale-large", SMALL_COUNT * FACTOR);
    tree small = tree_of_sprites("scale-small", SMALL_COUNT);
    contender contenders[] = {
        {"Kiln, baking 100,000 sprites", bake_once, .user = &large},
        {"Kiln, baking 10,000 sprites ten times", bake_repeatedly, .user = &small},
    };
    bench_race(contenders, 2, ROUNDS);
    bench_report("scale", &contenders[0], &contenders[1], FACTOR / 15.0, 1);
    tree_free(&small);
    tree_free(&large);
}
