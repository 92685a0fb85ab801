#include "runtime/assets/glsl/version.h"

#include "runtime/assets/glsl/tokens.h"

#include <stdlib.h>

kiln_glsl_version kiln_glsl_read_version(const char *glsl) {
    kiln_glsl_version found = {.end = glsl};
    kiln_token token = {.text = glsl};
    if (kiln_token_next(&token) && kiln_token_is(&token, "#") && kiln_token_next_on_line(&token) &&
        kiln_token_is(&token, "version") && kiln_token_next_on_line(&token)) {
        found.number = strtol(token.text, NULL, 10);
        found.es = kiln_token_next_on_line(&token) && kiln_token_is(&token, "es");
        found.line = token.line;
        found.end = token.text + token.length;
    }
    return found;
}
