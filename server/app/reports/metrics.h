// Prometheus's text format.
#pragma once

#include "server/app/reports/monitor.h"

#define METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

// A name that ends in _total is a counter.
typedef struct {
    const char *name, *help;
    double value;
} metric;

void metrics_print(const metric *rows, size_t count, buffer *out);
// Those of the process and its clients, which a gateway has too.
void metrics_print_serving(const net_server *server, const stream *served, buffer *out);
// All that a world's server has.
void metrics_print_world(const monitor *self, buffer *out);
