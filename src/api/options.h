/* options.h - the public options, as the analysis takes them. */
#ifndef API_OPTIONS_H
#define API_OPTIONS_H

#include "analysis/analysis.h"
#include "api/api.h"

/* Borrows from `options`, which may be NULL. */
struct analysis_options options_view(const inf_options *options);
inf_unchecked options_unchecked(const inf_options *options);

#endif
