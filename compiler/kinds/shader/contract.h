/* The part of a material that is its contract: vertex layout, topology, state and parameters, with
 * their OpenGL bindings. */
#ifndef COMPILER_KINDS_SHADER_CONTRACT_H
#define COMPILER_KINDS_SHADER_CONTRACT_H

#include "compiler/project/project.h"

/* `material` is an object that the caller has closed. What a "2.0+kiln" one leaves out comes from
 * `program`, unless that is NULL. A faulty parameter has a zeroed key, type or uniform where that
 * is unknown. */
kiln_contract contract_read(project *project, const json *material,
                            const kiln_program_info *program);

/* That part of it. `reflection` is NULL if nothing is to be inferred. */
kiln_layout contract_read_layout(project *project, const json *material,
                                 const kiln_interface *reflection);

/* Only the list at `node`, whose items may have `keys`, as json_object takes them. Parameter
 * i is its item i. */
kiln_parameter *contract_read_parameters(project *project, const json *node, const char *keys,
                                         kiln_contract *contract);

/* The parameter that a map's `member` has as its key. NULL has been reported, here or as the fault
 * of a parameter. */
const kiln_parameter *contract_refer(project *project, const json *material,
                                     const kiln_contract *contract, const json *member);

/* The member `key` of the material's bindings.opengl, or NULL. */
const json *contract_bindings(const json *material, const char *key);

#endif
