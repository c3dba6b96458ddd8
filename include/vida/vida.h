// The whole library. The headers in this folder are its public interface; docs/library.md is the guide to them.
#pragma once

#include "vida/board.h"
#include "vida/cells.h"
#include "vida/error.h"
#include "vida/files.h"
#include "vida/game.h"
#include "vida/rule.h"
#include "vida/scenario.h"
#include "vida/setup.h"
#include "vida/version.h"
