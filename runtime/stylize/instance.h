/* What recipes need of an instance. */
#ifndef KILN_STYLIZE_INSTANCE_H
#define KILN_STYLIZE_INSTANCE_H

#include <kiln/stylize.h>

const kiln_style_info *kiln_instance_find_style(const kiln_style_instance *instance,
                                                const kiln_generation *assets, kiln_error *error);

/* The instance's override if that fits the parameter, else the default. */
kiln_argument kiln_instance_argument(const kiln_style_instance *instance,
                                     const kiln_style_parameter *parameter);

#endif
