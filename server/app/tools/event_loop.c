#include "server/app/tools/event_loop.h"

#include "common/log.h"
#include "common/memory.h"
#include "server/app/tools/supervisor.h"

static void on_stop_signal(uv_signal_t *handle, int number) {
    (void)number;
    event_loop *self = handle->data;
    if (!self->stopping) uv_stop(&self->uv);
    self->stopping = true;
}

// The handles are weak, so that they outlast the sockets: a second signal must not cut the last save short.
void event_loop_open(event_loop *self) {
    static const int stop_signals[COUNT_OF(self->signals)] = {SIGTERM, SIGINT, SIGHUP};
    uv_loop_init(&self->uv);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&self->uv, &self->signals[i]);
        self->signals[i].data = self;
        bool under_nohup = stop_signals[i] == SIGHUP && signal(SIGHUP, SIG_IGN) == SIG_IGN;
        if (!under_nohup) uv_signal_start(&self->signals[i], on_stop_signal, stop_signals[i]);
        uv_unref((uv_handle_t *)&self->signals[i]);
    }
}

void event_loop_close(event_loop *self) {
    for (size_t i = 0; i < COUNT_OF(self->signals); i++) uv_close((uv_handle_t *)&self->signals[i], NULL);
    uv_run(&self->uv, UV_RUN_DEFAULT);
    if (uv_loop_close(&self->uv) != 0) log_warning("a handle of the event loop was left open");
}

void event_loop_announce(const char *url) {
    printf("listening on %s\n", url);
    fflush(stdout);
    supervisor_notify("READY=1");
}
