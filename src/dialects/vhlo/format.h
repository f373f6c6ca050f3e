/* format.h - the file format of portable artifacts. */
#ifndef DIALECTS_VHLO_FORMAT_H
#define DIALECTS_VHLO_FORMAT_H

#include "formats/format.h"

extern const inf_format vhlo_format;

#endif
