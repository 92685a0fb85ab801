/* How the time of a build grows with the number of sprites, and with a map's size. It has no ratio.
 */
#include "bench/support/bench.h"
#include "bench/support/tree.h"

static void time_baking(const char *what, tree files) {
    contender baking = tree_baking_afresh(&files);
    bench_race(&baking, 1, 3);
    bench_figure(what, baking.ms, "ms");
    tree_free(&files);
}

int main(void) {
    time_baking("building 10,000 sprites", tree_of_sprites("scale", 10000));
    time_baking("building 100,000 sprites", tree_of_sprites("scale", 100000));
    time_baking("building a map of 512 by 512", tree_of_map("scale", 512));
    time_baking("building a map ten times that size", tree_of_map("scale", 1619));
    return 0;
}
