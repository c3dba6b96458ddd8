#pragma once

#include "render/planes/cell_painter.h"
