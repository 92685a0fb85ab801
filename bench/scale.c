/* How the time of a build grows with the number of sprites. It has no ratio. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"

static void time_baking(const char *what, uint32_t sprite_count) {
    tree files = tree_of_sprites("scale", sprite_count);
    contender baking = tree_baking_afresh(&files);
    bench_race(&baking, 1, 3);
    bench_figure(what, baking.ms, "ms");
    tree_free(&files);
}

int main(void) {
    time_baking("building 10,000 sprites", 10000);
    time_baking("building 100,000 sprites", 100000);
    return 0;
}
