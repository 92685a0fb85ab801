/* What recipes need of an instance. */
#ifndef KILN_STYLIZE_INSTANCE_H
#define KILN_STYLIZE_INSTANCE_H

#include <kiln/stylize.h>

/* What tells its history from that of any other instance, live or gone. */
uint64_t kiln_instance_identity(const kiln_style_instance *instance);

/* The instance's override if that fits the parameter, else the default. */
kiln_argument kiln_instance_argument(const kiln_style_instance *instance,
                                     const kiln_style_parameter *parameter);

#endif
