#include "client/terminal/net/lookup.h"

#include "common/memory.h"

#include <assert.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct lookup {
    uv_async_t finished;
    lookup_done *done;
    void *context;
    char *host;

    pthread_mutex_t lock; // over the rest
    int holders;          // of the loop and the thread; the last one frees it
    bool closing;
    struct addrinfo *addresses;
    int error;
};

static void let_go(lookup *self) {
    pthread_mutex_lock(&self->lock);
    assert(self->holders > 0);
    bool is_last = --self->holders == 0;
    pthread_mutex_unlock(&self->lock);
    if (!is_last) return;
    if (self->addresses) freeaddrinfo(self->addresses);
    pthread_mutex_destroy(&self->lock);
    free(self->host);
    free(self);
}

static void finish(lookup *self, struct addrinfo *addresses, int error) {
    pthread_mutex_lock(&self->lock);
    self->addresses = addresses;
    self->error = error;
    if (!self->closing) uv_async_send(&self->finished);
    pthread_mutex_unlock(&self->lock);
}

static void *look_up(void *context) {
    lookup *self = context;
    struct addrinfo *addresses = NULL;
    int error = getaddrinfo(self->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    finish(self, error ? NULL : addresses, error);
    let_go(self);
    return NULL;
}

static void on_closed(uv_handle_t *handle) { let_go(handle->data); }

void lookup_abandon(lookup *self) {
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_mutex_unlock(&self->lock);
    uv_close((uv_handle_t *)&self->finished, on_closed);
}

static void on_finished(uv_async_t *handle) {
    lookup *self = handle->data;
    lookup_abandon(self); // after which the thread touches no result
    struct addrinfo *addresses = self->addresses;
    self->addresses = NULL;
    self->done(self->context, addresses, self->error);
}

lookup *lookup_start(uv_loop_t *loop, const char *host, lookup_done *done, void *context) {
    lookup *self = memory_zeroed(1, sizeof *self);
    *self = (lookup){.done = done, .context = context, .host = memory_text_copy(host), .holders = 2};
    pthread_mutex_init(&self->lock, NULL);
    uv_async_init(loop, &self->finished, on_finished);
    self->finished.data = self;
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, self) == 0) {
        pthread_detach(thread);
    } else {
        self->holders--;
        finish(self, NULL, EAI_MEMORY);
    }
    return self;
}
