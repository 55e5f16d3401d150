// The bus of a build without libnats. None can be opened, so none is ever used.
#include "server/bus/bus.h"

#include <stdlib.h>

bool bus_is_built(failure *why) {
    return fail(why, FAILURE_UNAVAILABLE,
                "this shoald was built without libnats, so gateways and nats.url are unavailable; install "
                "libnats-dev and build it again");
}

bus *bus_open(uv_loop_t *loop, const bus_def *def, failure *why) {
    (void)loop, (void)def;
    bus_is_built(why);
    return NULL;
}

void bus_close(bus *self) {
    (void)self;
    abort();
}

void bus_publish(bus *self, const char *subject, const void *bytes, size_t size) {
    (void)self, (void)subject, (void)bytes, (void)size;
    abort();
}
