// A list of objects with their counts: for people, for JSON and as CSV.
#pragma once

#include <string>
#include <vector>

#include "app/json.h"
#include "vida/objects.h"

namespace vida {

/// "still life", "oscillator, period 3" or "spaceship, c/4, period 4".
std::string kind_in_words(const Object& object);

/// Of a long list it shows the commonest and every spaceship, and says how many it leaves out.
std::string objects_as_text(const std::vector<ObjectCount>& objects);
Json objects_as_json(const std::vector<ObjectCount>& objects, bool with_samples);
std::string objects_as_csv(const std::vector<ObjectCount>& objects, bool with_samples);

}  // namespace vida
