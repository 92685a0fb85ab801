/* Tests of building and installing are a matter of command lines, and are written in them. */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "tests/support/process.h"
#include "tests/support/scratch.h"

/* Runs `script` in `folder` with bash, and returns what it printed. A command that fails fails the
 * test. $ROOT is the project's root, $BUILT this build's folder, and $HERE the folder. None of the
 * variables that choose where `make install` writes is inherited. */
const char *shell(scratch folder, const char *script);

#endif
