// The body of an HTTP POST, as scripts really send it.
#pragma once

#include "protocol/message.h"

// JSON in UTF-8 or, where that fails, in the encoding that its byte order mark or `charset` names. `charset` is the
// rest of a Content-Type after "charset=", or NULL. A refusal names the likely slip.
json_t *post_body_read(const buffer *body, const char *charset, failure *why);
