/* A contract against what its linked program declares. Nothing here allocates.
 *
 * The contract has passed kiln_contract_check. The interface is the one that was baked or, for a
 * manual pipeline, the driver's. A member of a uniform block counts as active when its block is.
 * Every fault is a KILN_ERROR_INTERFACE. */
#ifndef KILN_ASSETS_INTERFACE_H
#define KILN_ASSETS_INTERFACE_H

#include "runtime/assets/layout.h"

bool kiln_interface_check(const kiln_contract *contract, const kiln_interface *reflection,
                          kiln_error *error);

/* The parts of that check, one call for each item. */
bool kiln_interface_check_input(const kiln_layout *layout, const kiln_variable *input,
                                kiln_error *error);
bool kiln_interface_check_parameter(const kiln_parameter *parameter,
                                    const kiln_interface *reflection, kiln_error *error);
bool kiln_interface_check_uniform(const kiln_contract *contract, const kiln_variable *uniform,
                                  kiln_error *error);
bool kiln_interface_check_block(const kiln_contract *contract, const kiln_interface *reflection,
                                const kiln_uniform_block *block, kiln_error *error);

/* NULL if there is none. `block` is NULL for a uniform outside any block. */
const kiln_variable *kiln_interface_find_uniform(const kiln_interface *reflection,
                                                 const char *block, const char *name);
const kiln_uniform_block *kiln_interface_find_block(const kiln_interface *reflection,
                                                    const char *name);

/* With its length, if it is an array. KILN_TYPE_NONE for one that Kiln cannot set. */
kiln_type kiln_variable_type(const kiln_variable *variable);

/* Whether the program uses the parameter's uniform or block. */
bool kiln_interface_uses(const kiln_interface *reflection, const kiln_parameter *parameter);

#endif
