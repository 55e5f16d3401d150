#include "server/app/gateway/far_routes.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t number;
    far_routes *routes;
    net_request *request;
    bool downloading; // it has been answered, and lives until its client has gone
} far_call;

static void refuse(net_request *request, const char *reason) {
    failure why;
    fail(&why, FAILURE_UNAVAILABLE, "%s", reason);
    net_respond_json(request, request->is_post ? message_refusal(&why) : message_error(&why));
}

void far_routes_ask(far_routes *self, net_request *request) {
    if (!self->uplink->joined) {
        refuse(request, UPLINK_MISSING);
        return;
    }
    far_call *call = memory_zeroed(1, sizeof *call);
    *call = (far_call){.number = ++self->last_number, .routes = self, .request = request};
    registry_add(&self->calls, call);
    letter_writer *out = uplink_begin(self->uplink, POST_REQUEST, call->number);
    letter_put_whole(out, request->is_post);
    letter_put_text(out, request->path);
    letter_put_text(out, request->token);
    letter_put_text(out, request->address);
    letter_put_bytes(out, request->body.bytes, request->body.size);
    for (size_t i = 0; i < request->parameter_count; i++) {
        letter_put_text(out, request->parameters[i].name);
        letter_put_text(out, request->parameters[i].value);
    }
    uplink_send(self->uplink);
}

static void forget(far_call *self) {
    registry_remove(&self->routes->calls, self);
    free(self);
}

static void tell_world(far_call *self, post_kind kind) {
    if (!registry_find(&self->routes->calls, self->number)) return; // abandoned
    uplink_begin(self->routes->uplink, kind, self->number);
    uplink_send(self->routes->uplink);
}

static void want_part(void *call) { tell_world(call, POST_MORE); }

static void end_download(void *call) {
    tell_world(call, POST_DONE);
    forget(call);
}

void far_routes_hear_response(far_routes *self, letter *in) {
    far_call *call = registry_find(&self->calls, letter_take_whole(in, UINT64_MAX));
    net_response response = {.status = (int)letter_take_whole(in, 599)};
    response.content_type = letter_take_text(in);
    response.file_name = letter_take_text(in);
    response.retry_after = (unsigned)letter_take_whole(in, UINT32_MAX);
    response.size = letter_take_whole(in, SIZE_MAX);
    letter_bytes body = letter_take_bytes(in);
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

void far_routes_hear_part(far_routes *self, letter *in) {
    far_call *call = registry_find(&self->calls, letter_take_whole(in, UINT64_MAX));
    letter_bytes part = letter_take_bytes(in);
    if (call && call->downloading) net_add_part(call->request, part.bytes, part.size);
}

void far_routes_abandon(far_routes *self) {
    for (far_call *call; (call = registry_any(&self->calls));) {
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
