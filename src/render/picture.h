#pragma once

#include "render/cube/cube.h"
#include "text/translate.h"
#include "vida/picture.h"
