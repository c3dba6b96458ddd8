// What --out writes of a census or a search: the table, a sheet, or each object as a pattern.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/attempts.h"
#include "app/destinations.h"
#include "app/options.h"
#include "vida/objects.h"

namespace vida {

class ObjectOutputs {
 public:
  /// The objects' rule, and whether they are flat, are the scenario's. Throws InputError for a name of no such output.
  ObjectOutputs(const Options& options, const Scenario& scenario);

  /// Makes the folders of series, and then does as check_destinations with these outputs and the others.
  bool check(std::vector<PlannedOutput> others = {}) const;
  void write(const std::vector<ObjectCount>& objects, bool with_samples, const std::string& title,
             Attempts& attempts) const;

 private:
  Scenario scenario_of(const Object& object) const;
  void write_sheet(const std::vector<ObjectCount>& objects, const std::string& title, const std::string& path) const;

  const Options& options_;
  Rule rule_;
  bool flat_;
  std::vector<OutputName> names_;
};

}  // namespace vida
