/* ods.c - reading TableGen's records, and choosing which to translate. */
#include "import/ods.h"

#include "cli/json.h"
#include "import/import.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_WIDTH = 72 };

const char *ods_string(const json_t *record, const char *field)
{
    const char *text = json_string_value(json_object_get(record, field));
    return text ? text : "";
}

const json_t *ods_resolve(const struct ods *ods, const json_t *value)
{
    return json_object_get(ods->records, ods_string(value, "def"));
}

const json_t *ods_field(const struct ods *ods, const json_t *record, const char *field)
{
    return ods_resolve(ods, json_object_get(record, field));
}

const json_t *ods_instance(const struct ods *ods, const char *class, size_t index)
{
    const json_t *names = json_object_get(json_object_get(ods->records, "!instanceof"), class);
    const char *name = json_string_value(json_array_get(names, index));
    return name ? json_object_get(ods->records, name) : NULL;
}

bool ods_is(const json_t *record, const char *class)
{
    const json_t *classes = json_object_get(record, "!superclasses");
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const char *name = json_string_value(json_array_get(classes, i));
        if (name && strcmp(name, class) == 0)
            return true;
    }
    return false;
}

bool ods_flag(const json_t *record, const char *field)
{
    const json_t *value = json_object_get(record, field);
    return json_is_true(value) || json_integer_value(value);
}

const json_t *ods_dag(const json_t *record, const char *field)
{
    return json_object_get(json_object_get(record, field), "args");
}

const char *ods_code(const struct ods *ods, const char *code)
{
    char *plain = allocate(strlen(code) + 1, 1), *end = plain, *word = plain;
    for (const char *at = code; *at; at++) {
        if (after_prefix(at, "::")) {
            end = word;
            at++;
            continue;
        }
        if (!isspace((unsigned char)*at))
            *end++ = *at;
        if (!isalnum((unsigned char)*at) && *at != '_')
            word = end;
    }
    const char *kept = outline_text(ods->outline, "%.*s", (int)(end - plain), plain);
    free(plain);
    return kept;
}

const char *ods_kind_name(const struct ods *ods, const json_t *record)
{
    return outline_text(ods->outline, "%c%s.%s", ods_is(record, "TypeDef") ? '!' : '#',
                        ods_string(ods_field(ods, record, "dialect"), "name"),
                        ods_string(record, "mnemonic"));
}

const json_t *ods_find_kind(const struct ods *ods, const char *class_name)
{
    const json_t *found = NULL, *record;
    for (size_t i = 0; (record = ods_instance(ods, "AttrOrTypeDef", i)); i++) {
        if (strcmp(ods_string(record, "cppClassName"), class_name) != 0)
            continue;
        if (found)
            return NULL;
        found = record;
    }
    return *ods_string(found, "mnemonic") ? found : NULL;
}

/* The spaces between a format's elements mean nothing, so they are laid out afresh. */
static const char *lay_out(const struct ods *ods, const char *format)
{
    struct outline_draft draft = {0};
    size_t column = 0;
    for (const char *at = format; *(at += strspn(at, " \t\r\n"));) {
        size_t length = 0;
        for (bool quoted = false; at[length] && (quoted || !isspace((unsigned char)at[length]));)
            quoted ^= at[length++] == '`';
        bool wraps = column > FORMAT_WIDTH;
        const char *space = wraps ? "\n          " : column ? " " : "";
        draft_add(&draft, "%s%.*s", space, (int)length, at);
        column = (wraps ? 0 : column + 1) + length;
        at += length;
    }
    return draft_keep(ods->outline, &draft);
}

const char *ods_syntax(const struct ods *ods, struct outline_entry *entry, const char *format)
{
    for (const char *at = format; (at = strstr(at, "custom<")); at++)
        if (!after_prefix(at, "custom<DynamicIndexList>")) {
            entry_note(ods->outline, entry, "needs C++ for its syntax: %.*s>",
                       (int)strcspn(at, ">"), at);
            return NULL;
        }
    return outline_text(ods->outline, "\n  syntax \"%s\"", lay_out(ods, format));
}

static bool owns_any(const struct ods *ods, const json_t *dialect, const char *class,
                     const char *field)
{
    const json_t *record;
    for (size_t i = 0; (record = ods_instance(ods, class, i)); i++)
        if (ods_field(ods, record, field) == dialect)
            return true;
    return false;
}

/* Types and attributes are settled first, so that ops name only those that are left. */
static void add_dialect(const struct ods *ods, const json_t *dialect)
{
    if (!outline_add_dialect(ods->outline, ods_string(dialect, "name")))
        return;
    const json_t *record;
    for (size_t i = 0; (record = ods_instance(ods, "AttrOrTypeDef", i)); i++)
        if (ods_field(ods, record, "dialect") == dialect && *ods_string(record, "mnemonic"))
            ods_add_kind(ods, record);
    outline_settle(ods->outline);
    for (size_t i = 0; (record = ods_instance(ods, "Op", i)); i++)
        if (ods_field(ods, record, "opDialect") == dialect)
            ods_add_op(ods, record);
}

/* A file includes other dialects for their types, so those with ops are the ones that it means. */
static void add_dialects(const struct ods *ods)
{
    bool has_ops = ods_instance(ods, "Op", 0);
    const json_t *dialect;
    for (size_t i = 0; (dialect = ods_instance(ods, "Dialect", i)); i++)
        if (has_ops ? owns_any(ods, dialect, "Op", "opDialect")
                    : owns_any(ods, dialect, "AttrOrTypeDef", "dialect"))
            add_dialect(ods, dialect);
}

bool import_ods(const struct text *source, struct dialect_outline *outline,
                struct reporter *reporter)
{
    json_t *records = parse_json(source, STATUS_INPUT_ERRORS, reporter);
    if (!records)
        return false;
    add_dialects(&(struct ods){records, outline});
    json_decref(records);
    return true;
}
