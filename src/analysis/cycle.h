#pragma once

#include "vida/identify.h"
