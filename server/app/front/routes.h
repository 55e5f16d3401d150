// Forwards to the new place.
#pragma once

#include "server/app/endpoints/routes.h"
