/* api.h - what the public functions share.
 *
 * The layers below may carry on after an allocation fails, with vaguer or missing results. So a
 * public function passes whatever it is about to return through api_succeeded or API_RESULT.
 */
#ifndef API_API_H
#define API_API_H

#include "ir/ir.h"
#include "type_syntax/parser.h"

#include <infimum/infimum.h>

static inline bool api_succeeded(inf_context *ctx, bool succeeded)
{
    return !heap_is_cancelled(&ctx->heap) && succeeded && !ctx->heap.exhausted;
}

/* `result` is a variable, so that it has been computed before the test. */
#define API_RESULT(ctx, result) (api_succeeded(ctx, true) ? (result) : NULL)

/* An error that has no place. Returns false. */
#define API_ERROR(ctx, ...) report_error(&(ctx)->diagnostics, (struct place){0}, __VA_ARGS__)

/* The values that `refine` has erased are found on the first question, so that a caller who only
 * prints does not pay for that. */
static inline bool api_has_value(const inf_module *module, inf_value value)
{
    if (module->unswept_count)
        module_sweep_values((inf_module *)module);
    return value && value < module->values.count && module->values.items[value].owner;
}

static inline void api_note_edit(inf_module *module)
{
    module->verified = false;
    module->is_edited = true;
}

/* These report why there is no source. */
struct source *api_open_source(inf_context *ctx, const char *path);
struct source *api_copy_source(inf_context *ctx, const char *name, struct span text);
struct source *api_borrow_source(inf_context *ctx, const char *name, struct span text);

/* The format that the source's contents are in. */
const inf_format *api_recognize(const struct source *source);

/* Reads all of `text` as one `what` ("type", say), with `parse` storing it in `result`. */
typedef bool fragment_parser(struct parser *parser, void *result);
bool api_parse_fragment(inf_context *ctx, const char *what, const char *text,
                        fragment_parser *parse, void *result);

/* Releases the writer, and gives the context's one copy of what it had collected. */
const char *api_keep_text(inf_context *ctx, struct writer *text);

/* For a type's or an attribute's definition, which may be NULL. */
const char *api_definition_name(inf_context *ctx, const struct type_definition *definition);

/* Sets an entry unless the value is NULL. A NULL dictionary is passed on as a failure. */
const inf_attr *api_add_entry(inf_context *ctx, const inf_attr *dictionary, const struct name *name,
                              const inf_attr *value);

#endif
