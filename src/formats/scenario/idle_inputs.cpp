#include "formats/scenario/idle_inputs.h"

#include "model/sites.h"
#include "text/translate.h"

namespace vida {
namespace {

void warn_of_idle_genes(const ScenarioDraft& draft, const PatternFile* pattern, Setup& setup) {
  const Sites& sites = setup.scenario.sites;
  const std::string unused = tr("the genes are not used, because the inheritance is none");
  const std::string harmless = tr("poison and radiation do nothing, because the inheritance is none");
  const auto warn = [&](const char* key, const std::string& problem) {
    setup.warnings.emplace_back(draft.located({key, problem}).what());
  };
  if (pattern != nullptr && pattern->has_genes) setup.warnings.push_back(fmt::format("{}: {}", pattern->name, unused));
  if (pattern != nullptr && setup.scenario.start.genes) warn("start.genes", unused);
  for (const Placement& placement : draft.placements) {
    if (!placement.genes && !placement.file->has_genes) continue;
    setup.warnings.emplace_back(placement.refusal(unused).what());
    break;
  }
  if (draft.lists_genes()) warn("start.cells", unused);
  if (sites.poisoned > 0) {
    warn("sites.poisoned", harmless);
  } else if (sites.radioactive > 0) {
    warn("sites.radioactive", harmless);
  } else if (can_appear(sites, Site::poisoned) || can_appear(sites, Site::radioactive)) {
    warn("sites.pinned", harmless);
  }
}

}  // namespace

void warn_of_idle_inputs(const ScenarioDraft& draft, const PatternFile* pattern, Setup& setup) {
  const auto warn = [&](const char* key, std::string_view needed) {
    if (draft.has(key))
      setup.warnings.emplace_back(draft.located({key, tr("it does nothing without {}", needed)}).what());
  };
  if (!setup.scenario.start.density && !setup.scenario.start.count) warn("start.box", "start.density");
  if (pattern == nullptr) warn("start.at", "start.pattern");
  if (pattern == nullptr) warn("start.genes", "start.pattern");
  if (!setup.scenario.has_genes()) warn_of_idle_genes(draft, pattern, setup);
}

}  // namespace vida
