#include "runtime/library/kinds.h"

static uint64_t hash_program(const void *info) {
    kiln_program_info nameless = *(const kiln_program_info *)info;
    nameless.id = (kiln_id){0};
    return kiln_record_hash(&kiln_program_record, &nameless);
}

static const void *build_program(kiln_builder *self, const kiln_asset *asset, const void *payloads,
                                 kiln_error *error) {
    (void)payloads;
    kiln_program *program = kiln_builder_reuse(self, KILN_KIND_PROGRAM, asset->own_hash);
    if (!program) {
        program = kiln_program_create(self->device, asset->info, error);
    }
    return kiln_retain(
        kiln_builder_share(self, KILN_KIND_PROGRAM, asset->own_hash, program, error));
}

/* clang-format off */
KILN_KIND_LOADER(program,
    .hash_content = hash_program,
    .link = NULL,
    .accepts_material = NULL,
    .build = build_program);
/* clang-format on */
