#include "server/app/relay/relayed_requests.h"

#include "common/memory.h"

#include <stdlib.h>
#include <unistd.h>

enum { PART_SIZE = 192 << 10, MOST_TEXTS = 2 * NET_MAX_PARAMETERS + 4 };

// Lives until it is answered, even if its link has ended, and then for as long as its file is being read.
typedef struct {
    uint64_t number;
    gateway_link *link; // or NULL
    net_request request;
    char *texts[MOST_TEXTS];
    size_t text_count;
    int file; // -1 until it is answered with one
    off_t file_read;
} relayed_call;

static void end_call(relayed_call *self) {
    if (self->link) {
        registry_remove(&self->link->calls, self);
        self->link->outbox->totals->downloads -= self->file >= 0;
    }
    if (self->file >= 0) close(self->file);
    for (size_t i = 0; i < self->text_count; i++) free(self->texts[i]);
    buffer_free(&self->request.body);
    free(self);
}

static void answer(net_request *request, net_response response, int file) {
    relayed_call *self = (relayed_call *)((char *)request - offsetof(relayed_call, request));
    self->file = file;
    if (self->link) {
        packet_writer *out = gateway_link_begin(self->link, LINK_RESPONSE, self->number);
        packet_put_whole(out, (uint64_t)response.status);
        packet_put_text(out, response.content_type);
        packet_put_text(out, response.file_name);
        packet_put_whole(out, response.retry_after);
        packet_put_whole(out, response.size);
        packet_put_bytes(out, response.bytes, file < 0 ? response.size : 0);
        gateway_link_send(self->link);
        self->link->outbox->totals->downloads += file >= 0;
    }
    if (response.owns_bytes) free((void *)response.bytes);
    if (!self->link || file < 0 || response.size == 0) end_call(self);
}

static const char *keep_text(relayed_call *self, packet *in, bool required) {
    const char *text = packet_take_text(in);
    in->broken |= required && !text;
    return text ? self->texts[self->text_count++] = memory_text_copy(text) : NULL;
}

void relayed_requests_hear_request(gateway_link *self, packet *in, routes *answering) {
    relayed_call *call = memory_zeroed(1, sizeof *call);
    *call = (relayed_call){.number = packet_take_whole(in, UINT64_MAX), .request.answer = answer, .file = -1};
    net_request *request = &call->request;
    request->is_post = packet_take_whole(in, 1);
    request->path = keep_text(call, in, true);
    request->token = keep_text(call, in, false);
    request->address = keep_text(call, in, true);
    request->charset = keep_text(call, in, false);
    packet_bytes body = packet_take_bytes(in);
    buffer_append(&request->body, body.bytes, body.size);
    while (packet_has_more(in) && request->parameter_count < NET_MAX_PARAMETERS) {
        net_parameter *parameter = &request->parameters[request->parameter_count++];
        parameter->name = keep_text(call, in, true);
        parameter->value = keep_text(call, in, true);
    }
    in->broken |= registry_find(&self->calls, call->number) != NULL;
    if (in->broken) {
        end_call(call);
        return;
    }
    call->link = self;
    registry_add(&self->calls, call);
    routes_answer(answering, request);
}

static relayed_call *take_call(gateway_link *self, packet *in) {
    return registry_find(&self->calls, packet_take_whole(in, UINT64_MAX));
}

void relayed_requests_hear_more(gateway_link *self, packet *in) {
    relayed_call *call = take_call(self, in);
    if (!call || call->file < 0) return;
    uint8_t *part = memory_resized(NULL, PART_SIZE, 1);
    ssize_t size = pread(call->file, part, PART_SIZE, call->file_read);
    if (size < 0) size = 0;
    call->file_read += size;
    packet_put_bytes(gateway_link_begin(self, LINK_PART, call->number), part, (size_t)size);
    gateway_link_send(self);
    free(part);
}

void relayed_requests_hear_done(gateway_link *self, packet *in) {
    relayed_call *call = take_call(self, in);
    if (call && call->file >= 0)
        end_call(call);
    else if (call)
        net_request_abandon(&call->request);
}

void relayed_requests_end(gateway_link *self) {
    for (relayed_call *call; (call = registry_any(&self->calls));) {
        if (call->file >= 0) {
            end_call(call);
        } else {
            registry_remove(&self->calls, call);
            call->link = NULL;
            net_request_abandon(&call->request);
        }
    }
}
