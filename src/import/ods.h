/* ods.h - TableGen's records, and their translation.
 *
 * A record that is missing or malformed reads as one with no fields. A translated constraint never
 * rejects what the original accepts: whatever is written in C++, and is not recognised, is left
 * out.
 */
#ifndef IMPORT_ODS_H
#define IMPORT_ODS_H

#include "import/outline.h"

#include <jansson.h>

/* Bounds the walks of records that refer to each other. */
enum { ODS_DEEPEST = 32, ODS_MOST_STEPS = 4096 };

struct ods {
    const json_t *records;
    struct dialect_outline *outline;
};

/* The record that a value, such as an item of a list, refers to. */
const json_t *ods_resolve(const struct ods *ods, const json_t *value);
const json_t *ods_field(const struct ods *ods, const json_t *record, const char *field);

/* The instances of a class, by index; NULL past the end. */
const json_t *ods_instance(const struct ods *ods, const char *class, size_t index);

bool ods_is(const json_t *record, const char *class);
bool ods_flag(const json_t *record, const char *field);

/* Empty if the field is not set. */
const char *ods_string(const json_t *record, const char *field);

/* The pairs of a value and a name in a field such as `(ins I32:$x)`. */
const json_t *ods_dag(const json_t *record, const char *field);

/* C++ without its spaces and namespaces, so that it can be compared. */
const char *ods_code(const struct ods *ods, const char *code);

/* "!toy.int" or "#toy.layout", for a TypeDef or an AttrDef. */
const char *ods_kind_name(const struct ods *ods, const json_t *record);

/* The TypeDef or AttrDef of that C++ class, if there is just one. */
const json_t *ods_find_kind(const struct ods *ods, const char *class_name);

/* A `syntax` item. NULL if the format calls C++, and `entry` then has a note. */
const char *ods_syntax(const struct ods *ods, struct outline_entry *entry, const char *format);

struct translation {
    const char *text;
    bool is_partial; /* it accepts more than the original */
};

/* In ods_types.c. */
struct translation ods_type(const struct ods *ods, const json_t *constraint);

/* In ods_attributes.c. The default is for the constraint that the record has; NULL if it is C++. */
struct translation ods_attribute(const struct ods *ods, const json_t *constraint);
const char *ods_default(const struct ods *ods, const json_t *record);
void ods_add_kind(const struct ods *ods, const json_t *record);

/* In ods_ops.c. */
void ods_add_op(const struct ods *ods, const json_t *record);

#endif
