/* settings.c - defaults for libFuzzer and AddressSanitizer, chosen for inputs a second.
 *
 * The command line and ASAN_OPTIONS override them.
 */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
const char *__asan_default_options(void); /* NOLINT: the sanitizer chooses the name */

/* The entropic schedule takes half of the time in a program with this many edges. The search for
 * leaks would repeat each input that adds to the shared context; trial.c counts blocks instead. */
static char *const defaults[] = {"-entropic=0", "-detect_leaks=0"};

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    static char **all;
    all = calloc((size_t)*count + COUNT_OF(defaults) + 1, sizeof *all);
    all[0] = **arguments;
    memcpy(all + 1, defaults, sizeof defaults);
    memcpy(all + 1 + COUNT_OF(defaults), *arguments + 1, (size_t)(*count - 1) * sizeof *all);
    *count += (int)COUNT_OF(defaults);
    *arguments = all;
    return 0;
}

/* To see where a block came from, give the finding again with malloc_context_size=30. */
const char *__asan_default_options(void) /* NOLINT */
{
    return "malloc_context_size=2:quarantine_size_mb=16";
}
