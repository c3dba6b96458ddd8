#pragma once

#include "app/progress.h"
