#include "server/app/gateway/remote_routes.h"

#include "common/memory.h"
#include "protocol/refusal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t number;
    remote_routes *routes;
    net_request *request;
    bool downloading; // it has been answered, and lives until its client has gone
} remote_call;

static void refuse(net_request *request, const char *reason) {
    failure why;
    fail(&why, FAILURE_UNAVAILABLE, "%s", reason);
    refuse_as(&why, "no_link");
    net_respond_json(request, request->is_post ? message_refusal(&why) : message_error(&why));
}

static void tell_world(remote_call *self, link_kind kind) {
    if (!registry_find(&self->routes->calls, self->number)) return; // its link has ended
    uplink_begin(self->routes->uplink, kind, self->number);
    uplink_send(self->routes->uplink);
}

// The world still answers, which ends the call.
static void on_abandoned(void *call, net_request *request) {
    (void)request;
    tell_world(call, LINK_DONE);
}

void remote_routes_ask(remote_routes *self, net_request *request) {
    if (!self->uplink->joined) {
        refuse(request, UPLINK_MISSING);
        return;
    }
    remote_call *call = memory_zeroed(1, sizeof *call);
    *call = (remote_call){.number = ++self->last_number, .routes = self, .request = request};
    registry_add(&self->calls, call);
    request->abandoned = on_abandoned;
    request->abandoned_context = call;
    packet_writer *out = uplink_begin(self->uplink, LINK_REQUEST, call->number);
    packet_put_whole(out, request->is_post);
    packet_put_text(out, request->path);
    packet_put_text(out, request->token);
    packet_put_text(out, request->address);
    packet_put_text(out, request->charset);
    packet_put_bytes(out, request->body.bytes, request->body.size);
    for (size_t i = 0; i < request->parameter_count; i++) {
        packet_put_text(out, request->parameters[i].name);
        packet_put_text(out, request->parameters[i].value);
    }
    uplink_send(self->uplink);
}

static void forget(remote_call *self) {
    registry_remove(&self->routes->calls, self);
    free(self);
}

static void want_part(void *call) { tell_world(call, LINK_MORE); }

static void end_download(void *call) {
    tell_world(call, LINK_DONE);
    forget(call);
}

void remote_routes_hear_response(remote_routes *self, packet *in) {
    remote_call *call = registry_find(&self->calls, packet_take_whole(in, UINT64_MAX));
    net_response response = {.status = (int)packet_take_whole(in, 599)};
    response.content_type = packet_take_text(in);
    response.file_name = packet_take_text(in);
    response.retry_after = (unsigned)packet_take_whole(in, UINT32_MAX);
    response.size = packet_take_whole(in, SIZE_MAX);
    packet_bytes body = packet_take_bytes(in);
    in->broken |= !call || call->downloading || !response.content_type;
    if (!call || in->broken) return;
    if (body.size < response.size) {
        call->downloading = true;
        net_respond_in_parts(call->request, response, (net_part_source){call, want_part, end_download});
        return;
    }
    buffer copy = {0};
    buffer_append(&copy, body.bytes, body.size);
    response.bytes = copy.bytes;
    response.owns_bytes = true;
    net_respond(call->request, response);
    forget(call);
}

void remote_routes_hear_part(remote_routes *self, packet *in) {
    remote_call *call = registry_find(&self->calls, packet_take_whole(in, UINT64_MAX));
    packet_bytes part = packet_take_bytes(in);
    if (call && call->downloading) net_add_part(call->request, part.bytes, part.size);
}

void remote_routes_abandon(remote_routes *self) {
    for (remote_call *call; (call = registry_any(&self->calls));) {
        registry_remove(&self->calls, call);
        if (call->downloading) {
            net_add_part(call->request, NULL, 0);
            continue;
        }
        refuse(call->request, call->request->is_post
                                  ? "the link to the world's server was lost, so the command may or may not have been "
                                    "applied; one with a key is safe to repeat"
                                  : UPLINK_MISSING);
        free(call);
    }
}
