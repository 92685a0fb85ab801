/* What recipes need of an instance. */
#ifndef KILN_STYLIZE_INSTANCE_H
#define KILN_STYLIZE_INSTANCE_H

#include <kiln/stylize.h>

/* The instance's override if that fits the parameter, else the default. */
kiln_argument kiln_instance_argument(const kiln_style_instance *instance,
                                     const kiln_style_parameter *parameter);

#endif
