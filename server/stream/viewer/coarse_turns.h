// Which parts of the coarse sea a viewer holds, and when it is sent the next.
#pragma once

#include "server/stream/source.h"
#include "server/stream/viewer/frame_writer.h"

// A zeroed one has been sent nothing.
typedef struct {
    uint64_t versions[COARSE_PARTS];
    uint32_t next; // the part from which to look for one to renew
    double due_at; // seconds
} coarse_turns;

// Writes the frame's `coarse`, if a part is due. `rate` is the viewer's, in bytes a second.
void coarse_turns_write(coarse_turns *self, const whole_sea *sea, rect view, float rate, double now,
                        frame_writer *frame);
