#include "runtime/layers/asset.h"

#include "runtime/assets/order.h"
#include "runtime/layers/refit.h"

bool kiln_asset_read(kiln_kind kind, const kiln_asset *asset, void *bytes, kiln_error *error) {
    if (asset->refit) {
        return kiln_refit_read(asset, bytes, error);
    }
    return kiln_catalogue_read_asset(asset->catalogue, kind, asset->info, bytes, error);
}

static int order_by_id(const void *id, const void *asset) {
    return kiln_order_by_name(id, ((const kiln_asset *)asset)->info);
}

kiln_asset *kiln_assets_find(kiln_asset_list list, kiln_id id) {
    return (kiln_asset *)kiln_search(&id, list.items, list.count, sizeof *list.items, order_by_id);
}

static const kiln_asset *take_first(kiln_asset_list *list) {
    list->count--;
    return list->items++;
}

bool kiln_pairs_next(kiln_pairs *self, const kiln_asset **before, const kiln_asset **after) {
    int order = self->before.count > 0 ? -1 : 1;
    if (self->before.count > 0 && self->after.count > 0) {
        order =
            strcmp(kiln_asset_id(self->before.items).text, kiln_asset_id(self->after.items).text);
    } else if (self->before.count == 0 && self->after.count == 0) {
        return false;
    }
    self->id = kiln_asset_id(order < 0 ? self->before.items : self->after.items);
    *before = order <= 0 ? take_first(&self->before) : NULL;
    *after = order >= 0 ? take_first(&self->after) : NULL;
    return true;
}
