// libnats blocks while it connects and while NATS reads slowly, so a courier thread does both. The courier also does
// the reconnecting: the library's own would deliver, much later, commands that had been given up for lost.
#include "server/bus/bus.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "server/bus/mailbox.h"
#include "server/bus/options.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { CONNECT_MS = 2000, RETRY_MS = 250, CHECK_MS = 100, PING_MS = 2000, WRITE_MS = 5000, LAST_WORDS_MS = 1000 };

static const double longest_turn_seconds = 0.002; // then the ticks and sockets get theirs

struct bus {
    bus_def def;
    natsOptions *options;
    pthread_t courier;
    mailbox inbox, outbox;
    uv_async_t arrived;
    atomic_int delivering; // subscriptions that the library has not finished with

    // The courier's:
    natsConnection *connection;
    natsSubscription *subscriptions[BUS_MAX_SUBJECTS];
    failure complaint; // the last one logged
    bool stopping;
};

bool bus_is_built(failure *why) {
    (void)why;
    return true;
}

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message, void *context) {
    (void)connection, (void)subscription;
    bus *self = context;
    if (!mailbox_post(&self->inbox, natsMsg_GetSubject(message), natsMsg_GetData(message),
                      (size_t)natsMsg_GetDataLength(message)))
        log_warning("messages come from NATS faster than they can be handled, so some are dropped");
    natsMsg_Destroy(message);
    uv_async_send(&self->arrived);
}

static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status, void *context) {
    (void)connection, (void)subscription, (void)context;
    if (status == NATS_NOT_PERMITTED)
        log_warning("NATS does not let this user publish and subscribe under nats.subject");
    else
        log_warning("NATS reports: %s", natsStatus_GetText(status));
}

static void tell_loop(bus *self, mail_kind news) {
    mailbox_signal(&self->inbox, news);
    uv_async_send(&self->arrived);
}

static void on_subscription_end(void *context) { ((bus *)context)->delivering--; }

static natsStatus subscribe(bus *self, size_t index) {
    natsSubscription **made = &self->subscriptions[index];
    natsStatus status = natsConnection_Subscribe(made, self->connection, self->def.subjects[index], on_message, self);
    if (status == NATS_OK) status = natsSubscription_SetOnCompleteCB(*made, on_subscription_end, self);
    self->delivering += status == NATS_OK;
    return status;
}

static natsStatus connect_and_subscribe(bus *self) {
    natsStatus status = natsConnection_Connect(&self->connection, self->options);
    for (size_t i = 0; i < BUS_MAX_SUBJECTS && status == NATS_OK; i++) status = subscribe(self, i);
    return status;
}

static void disconnect(bus *self) {
    if (self->connection) natsConnection_Close(self->connection);
    for (size_t i = 0; i < BUS_MAX_SUBJECTS; i++) {
        natsSubscription_Destroy(self->subscriptions[i]);
        self->subscriptions[i] = NULL;
    }
    natsConnection_Destroy(self->connection);
    self->connection = NULL;
}

// Publishes the next message if there is a connection, and drops it if not. Returns false if that fails.
static bool carry_one(bus *self, uint32_t wait_ms) {
    mail *next = mailbox_take(&self->outbox, wait_ms);
    if (!next) return true;
    natsStatus status = NATS_OK;
    self->stopping |= next->kind == MAIL_STOP;
    if (next->kind == MAIL_MESSAGE && self->connection)
        status = natsConnection_Publish(self->connection, next->subject, next->bytes, (int)next->size);
    if (status == NATS_MAX_PAYLOAD) log_error("NATS's max_payload is too small; leave it at 1MB or more");
    free(next);
    return status == NATS_OK;
}

static void carry_while_connected(bus *self) {
    log_info("connected to NATS at %s", self->def.access.url);
    *self->complaint.message = '\0';
    tell_loop(self, MAIL_CONNECTED);
    while (!self->stopping && !natsConnection_IsClosed(self->connection) && carry_one(self, CHECK_MS)) continue;
    if (self->stopping)
        natsConnection_FlushTimeout(self->connection, LAST_WORDS_MS);
    else
        log_warning("lost the connection to NATS");
    tell_loop(self, MAIL_DISCONNECTED);
}

static void complain(bus *self, natsStatus status) {
    failure why;
    fail(&why, FAILURE_UNAVAILABLE, "%s", options_explain(status));
    if (strcmp(why.message, self->complaint.message) == 0) return;
    self->complaint = why;
    log_warning("cannot connect to NATS at %s, and will keep trying: %s%s", self->def.access.url, why.message,
                status == NATS_CONNECTION_AUTH_FAILED ? " (see nats.user, nats.secret_file and nats.credentials_file)"
                : status == NATS_SSL_ERROR            ? " (see nats.ca_file and nats.cert_file)"
                                                      : "");
}

static void *run_courier(void *context) {
    bus *self = context;
    while (!self->stopping) {
        natsStatus status = connect_and_subscribe(self);
        if (status == NATS_OK)
            carry_while_connected(self);
        else
            complain(self, status);
        disconnect(self);
        for (double end = clock_seconds() + RETRY_MS / 1e3; !self->stopping && clock_seconds() < end;)
            carry_one(self, CHECK_MS);
    }
    nats_ReleaseThreadMemory();
    return NULL;
}

static void deliver(bus *self, const mail *item) {
    const bus_def *def = &self->def;
    if (item->kind == MAIL_CONNECTED) def->connected(def->context);
    if (item->kind == MAIL_DISCONNECTED) def->disconnected(def->context);
    for (uint32_t i = 0; i < BUS_MAX_SUBJECTS; i++)
        if (strcmp(item->subject, def->subjects[i]) == 0)
            def->message(def->context, &(bus_message){i, item->bytes, item->size, clock_seconds() - item->posted_at});
}

static void on_arrival(uv_async_t *handle) {
    bus *self = handle->data;
    for (double end = clock_seconds() + longest_turn_seconds; clock_seconds() < end;) {
        mail *item = mailbox_take(&self->inbox, 0);
        if (!item) return;
        deliver(self, item);
        free(item);
    }
    uv_async_send(handle);
}

static void set_behaviour(natsOptions *options, const char *name) {
    natsOptions_SetName(options, name);
    natsOptions_SetAllowReconnect(options, false);
    natsOptions_SetTimeout(options, CONNECT_MS);
    natsOptions_SetPingInterval(options, PING_MS);
    natsOptions_SetWriteDeadline(options, WRITE_MS);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetErrorHandler(options, on_error, NULL);
    // One thread then delivers for every subject, which keeps the order between them.
    natsOptions_UseGlobalMessageDelivery(options, true);
}

static void close_library(natsOptions *options) {
    natsOptions_Destroy(options);
    nats_CloseAndWait(0); // until its threads have ended, they may call on_message
}

static void free_bus(uv_handle_t *handle) {
    bus *self = handle->data;
    mailbox_free(&self->inbox);
    mailbox_free(&self->outbox);
    free(self);
}

bus *bus_open(uv_loop_t *loop, const bus_def *def, failure *why) {
    natsOptions *options = NULL;
    if (natsOptions_Create(&options) != NATS_OK) {
        fail(why, FAILURE_UNAVAILABLE, "libnats cannot start");
        return NULL;
    }
    set_behaviour(options, def->name);
    if (!options_set_access(options, &def->access, why)) {
        close_library(options);
        return NULL;
    }
    bus *self = memory_zeroed(1, sizeof *self);
    *self = (bus){.def = *def, .options = options, .arrived.data = self};
    mailbox_init(&self->inbox);
    mailbox_init(&self->outbox);
    uv_async_init(loop, &self->arrived, on_arrival);
    if (pthread_create(&self->courier, NULL, run_courier, self) == 0) return self;
    fail(why, FAILURE_UNAVAILABLE, "cannot start a thread for NATS");
    close_library(options);
    uv_close((uv_handle_t *)&self->arrived, free_bus);
    return NULL;
}

void bus_close(bus *self) {
    mailbox_signal(&self->outbox, MAIL_STOP);
    pthread_join(self->courier, NULL);
    // The library never frees a message that it finishes with after it has begun to close.
    for (int waited_ms = 0; self->delivering > 0 && waited_ms < LAST_WORDS_MS; waited_ms++) nats_Sleep(1);
    close_library(self->options);
    uv_close((uv_handle_t *)&self->arrived, free_bus);
}

void bus_publish(bus *self, const char *subject, const void *bytes, size_t size) {
    if (!mailbox_post(&self->outbox, subject, bytes, size))
        log_warning("NATS takes messages more slowly than they are made, so some are dropped");
}
