/* quant.h - what the text and the bytecode of quantized types share. */
#ifndef DIALECTS_QUANT_QUANT_H
#define DIALECTS_QUANT_QUANT_H

#include "bytecode/encoding.h"

struct storage_range {
    int64_t least, most;
};

/* These report at `at` what a quantized type cannot have. */
bool check_storage_type(struct parser *parser, const char *at, const inf_type *type);
bool check_storage_range(struct parser *parser, const char *at, const inf_type *type,
                         bool is_signed, struct storage_range range);
bool check_scale(struct parser *parser, const char *at, const inf_type *expressed, double scale);

/* A block's zero point has the bits of the storage type, and is always written with a sign. */
int64_t wrap_zero_point(const inf_type *storage, int64_t zero_point);

enum {
    ANY_TYPE = 1,
    EXPRESSED_ANY_TYPE,
    CALIBRATED_TYPE,
    PER_TENSOR_TYPE,
    PER_AXIS_TYPE,
    PER_BLOCK_TYPE,
    QUANT_TYPE_CODES,
};

extern const struct code_reader quant_type_readers[QUANT_TYPE_CODES];
extern const struct encoding quant_encoding;

#endif
