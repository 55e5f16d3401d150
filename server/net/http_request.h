// Reads a socket's request, and passes it to the server's handler or on to the WebSockets.
#pragma once

#include "server/net/exchange.h"

void http_request_read(exchange *self);
