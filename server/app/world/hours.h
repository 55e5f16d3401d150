#pragma once

#include "server/app/settings/hours.h"
