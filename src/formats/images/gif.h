#pragma once

#include "vida/picture_files.h"
