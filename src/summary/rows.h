/* rows.h - the rows of the table of layers, with repeats folded.
 *
 * Two layers are alike if they have the same outputs and cost, and names that differ only in their
 * numbers. The regions of one op never are. A run of layers that comes several times in a row is
 * shown once.
 */
#ifndef SUMMARY_ROWS_H
#define SUMMARY_ROWS_H

#include "summary/summary.h"

struct row {
    const inf_layer *layer; /* for a heading, the last layer that it stands for */
    bool is_heading;        /* of a run of several layers that is repeated */
    uint32_t level;
    uint64_t bars; /* a bit for each outer level that is such a run */
    uint32_t repeats;
};

/* Which layers get a row. The first two leave a layer closed unless that hides where its cost is.
 */
enum selection { SELECT_COSTLY, SELECT_NAMED /* as a scope or a line, or costly */, SELECT_ALL };

/* Set the first four fields. */
struct rows {
    const inf_summary *summary;
    uint32_t depth;
    enum selection selection;
    uint32_t most; /* rows; any more are not made */

    VECTOR(struct row) list;
    bool is_cut;   /* by `most` */
    bool has_more; /* levels, below `depth` */
    bool has_free; /* layers that have been left out */
};

bool rows_make(struct rows *rows);

#endif
