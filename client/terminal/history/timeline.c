#include "client/terminal/history/timeline.h"

#include "client/terminal/text/output.h"
#include "client/terminal/text/text.h"
#include "common/maths.h"

int timeline_column(const timeline *axis, double tick) {
    double share = (tick - axis->first_tick) / fmax(1, axis->last_tick - axis->first_tick);
    return (int)clamp_f((float)(share * axis->width), 0, (float)axis->width - 1);
}

void timeline_print(const timeline *axis, int indent, int64_t now) {
    short_text start = text_ticks(now - (int64_t)axis->first_tick), end = text_ticks(now - (int64_t)axis->last_tick);
    bool ends_now = axis->last_tick >= (double)now;
    int gap = axis->width - text_width(start.text) - (ends_now ? 4 : text_width(end.text) + 2);
    output_print(STYLE_DIM, "%*s-%s%*s%s%s\n", indent, "", start.text, max_i(gap, 1), "", ends_now ? "now" : "-",
                 ends_now ? "" : end.text);
}
