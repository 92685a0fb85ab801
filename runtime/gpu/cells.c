#include "runtime/gpu/cells.h"

#include "runtime/assets/contract.h"
#include "runtime/base/error.h"

bool kiln_quads_check(const kiln_contract *contract, kiln_error *error) {
    return kiln_layout_equal(contract->layout, kiln_layout_of(KILN_LAYOUT_POSITION3_UV2)) ||
           kiln_fail(error, KILN_ERROR_GEOMETRY, "sprites need the layout position3_uv2");
}

uint32_t kiln_quads_find_image(const kiln_contract *contract) {
    const kiln_id image = kiln_id_of("image");
    uint32_t found = KILN_NO_IMAGE;
    uint32_t sampler_count = 0;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        if (!kiln_is_sampler(contract->parameters[i].type)) {
            continue;
        }
        if (contract->parameters[i].key.hash == image.hash) {
            return i;
        }
        found = i;
        sampler_count++;
    }
    return sampler_count == 1 ? found : KILN_NO_IMAGE;
}
