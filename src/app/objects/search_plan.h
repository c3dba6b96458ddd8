// Which soups a search plays, from its flags and its checkpoint.
#pragma once

#include "app/objects/search_record.h"
#include "app/options.h"

namespace vida {

/// With the result so far, if there is a checkpoint. Collective. Throws InputError for wrong flags, and for flags that
/// ask for other soups than the checkpoint's.
SearchRecord plan_search(const Options& options);

}  // namespace vida
