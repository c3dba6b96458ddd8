#include <algorithm>

#include "formats/patterns/pattern_room.h"
#include "formats/scenario/idle_inputs.h"
#include "formats/scenario/scenario_draft.h"
#include "model/box.h"
#include "model/geometry.h"
#include "model/rule_text.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

class DraftResolver {
 public:
  DraftResolver(const ScenarioDraft& draft, const PatternFile* file) : draft_(draft), file_(file) {
    setup_.scenario = draft.values;
  }

  Setup resolve(const SetupRequest& request) {
    choose_board();
    choose_rule();
    require_planes();
    validate(scenario());
    if (file_ != nullptr) place_pattern();
    scenario().inheritance = draft_.inheritance.value_or(default_inheritance(request.prefer_genes));
    setup_.seed_drawn = !draft_.seed;
    scenario().seed = draft_.seed ? *draft_.seed : request.draw_seed ? request.draw_seed() : random_seed();
    validate(scenario());
    warn_of_idle_inputs(draft_, file_, setup_);
    return std::move(setup_);
  }

 private:
  Scenario& scenario() { return setup_.scenario; }
  Start& start() { return setup_.scenario.start; }
  Shape shape() const { return setup_.scenario.shape; }
  Shape extent() const { return file_->pattern->extent(); }
  bool laid_into_depth() const { return file_->flat && !shape().flat(); }

  void choose_board() {
    if (!draft_.size && file_ == nullptr) {
      if (!draft_.name.empty()) throw SettingError("size", tr("it is missing; add a line such as size = [20, 30, 10]"));
      throw InputError(tr("the game needs a board; give {}, such as {}, or a file or a preset", draft_.word("size"),
                          draft_.word("size", "20x30x10")));
    }
    setup_.ample_room = !draft_.size && !file_->board;
    setup_.torus_wanted =
        draft_.size || (file_->board && file_->kind != FileKind::rle3 && file_->kind != FileKind::cells);
    if (file_ != nullptr && !file_->board_problem.empty()) replace_unsupported_board();
    if (setup_.ample_room) return choose_ample_board();
    scenario().shape = draft_.size ? *draft_.size : *file_->board;
  }

  void replace_unsupported_board() {
    if (!draft_.size)
      throw InputError(tr("{}; {} plays the pattern on a torus instead", file_->board_problem, draft_.word("size")));
    setup_.warnings.push_back(
        tr("{}; it is played on a torus of {} instead", file_->board_problem, shape_text(*draft_.size)));
  }

  void choose_ample_board() {
    const std::optional<Position> corner = start().at ? start().at : file_->corner;
    Shape held = corner ? board_reaching(*corner, extent()) : extent();
    const bool flat = held.flat() && file_->flat && !is_list_for_3d_rule();
    if (!corner && file_->from_middle) {
      const std::optional<Shape> around = board_near_middle(*file_->from_middle, extent());
      centre_ = !around;
      held = around.value_or(held);
    }
    scenario().shape = ample_board(held, flat);
    if (!corner) {
      return setup_.notes.push_back(
          tr("no size was given, so the board is {}, with room around the pattern; {} changes it", shape_text(shape()),
             draft_.word("size")));
    }
    const std::int64_t room = least_room(flat);
    const auto further = [&](std::int64_t at) { return std::clamp<std::int64_t>(at, 0, kMaxSide) + room; };
    const Position roomier{further(corner->row), further(corner->column), further(corner->plane)};
    setup_.roomier_start = start_at_setting(roomier);
    setup_.notes.push_back(
        tr("no size was given, so the board is {}, with room after the pattern; {} changes it, and {} adds room "
           "before it",
           shape_text(shape()), draft_.word("size"), setup_.roomier_start));
  }

  /// Cells that are all in plane 1 are flat, unless their list names the plane and the rule is only for 3D boards.
  bool is_list_for_3d_rule() const {
    return file_->lists_planes && draft_.rule && !to_rule(*draft_.rule, true) && to_rule(*draft_.rule, false);
  }

  std::string start_at_setting(Position at) const {
    return draft_.word("start.at", fmt::format("{},{}{}", at.row + 1, at.column + 1,
                                               shape().flat() ? "" : fmt::format(",{}", at.plane + 1)));
  }

  void choose_rule() {
    scenario().rule = default_rule(shape());
    if (draft_.rule) {
      scenario().rule = given_rule();
    } else if (file_ != nullptr && !laid_into_depth()) {
      take_file_rule();
    }
  }

  void take_file_rule() {
    if (file_->rule.empty()) return warn_of_assumed_rule();
    try {
      scenario().rule = parse_rule(file_->rule, shape());
    } catch (const InputError& error) {
      throw InputError(tr("{}, line {}: {}", file_->name, file_->rule_line, error.what()));
    }
  }

  void warn_of_assumed_rule() {
    const std::string rule = to_string(scenario().rule, shape());
    if (!file_->rule_remark.empty()) {
      setup_.warnings.push_back(
          tr("{}, so {} is played; {} changes it", file_->rule_remark, rule, draft_.word("rule")));
    } else if (file_->kind == FileKind::rle3) {
      setup_.warnings.push_back(tr("{} names no rule, so {} is played; for the one that Golly assumes, add {}",
                                   file_->name, rule, draft_.word("rule", "3D5..7/6")));
    }
  }

  /// Digits mean other counts on the other kind of board, so a size that changes the kind must not change the rule.
  Rule given_rule() {
    const bool transplanted =
        draft_.file_size && draft_.file_size->flat() != shape().flat() && !draft_.from_setting("rule");
    const std::string change = shape().flat() ? tr("the size {} makes this 3D scenario flat", shape_text(shape()))
                                              : tr("the size {} makes this flat scenario 3D", shape_text(shape()));
    try {
      const Rule rule = parse_rule(*draft_.rule, shape());
      if (!transplanted) return rule;
      if (rule != parse_rule(*draft_.rule, *draft_.file_size))
        throw InputError(tr("its digits would mean other counts"));
      setup_.warnings.push_back(
          tr("{}, and its rule stays {}; {} changes it", change, to_string(rule, shape()), draft_.word("rule")));
      return rule;
    } catch (const InputError& error) {
      throw SettingError("rule", transplanted ? tr("{}, so give {} too: {}", change, draft_.word("rule"), error.what())
                                              : error.what());
    }
  }

  void require_planes() const {
    if (shape().flat()) return;
    for (const auto& [key, origin] : draft_.origins) {
      if (!origin.lacks_plane) continue;
      throw SettingError(key, tr("the board of {} is 3D, so give a third number for the plane", shape_text(shape())),
                         origin.flat_entry);
    }
  }

  void place_pattern() {
    if (!start().at) {
      require_room();
      start().at = centre_ ? centred_corner(shape(), extent()) : file_->corner_on(shape());
    }
    start().pattern = file_->pattern;
    if (file_->oldest_age > scenario().rule.states - 2) {
      throw InputError(tr("{}: its fading cells need a rule of at least {} states, and {} has {}", file_->name,
                          file_->oldest_age + 2, to_string(scenario().rule, shape()), scenario().rule.states));
    }
    setup_.warnings.insert(setup_.warnings.end(), file_->warnings.begin(), file_->warnings.end());
    if (laid_into_depth()) {
      setup_.notes.push_back(tr("{} is flat: it lies in plane {} and follows this game's rule, {}", file_->name,
                                start().at->plane + 1, to_string(scenario().rule, shape())));
    }
  }

  void require_room() const {
    if (centre_) return;
    Shape needed = extent();
    if (file_->corner) needed = board_reaching(*file_->corner, extent());
    if (file_->from_middle) needed = board_around_middle(*file_->from_middle, extent());
    if (fits_in(needed, shape())) return;
    const Position centred = centred_corner(shape(), extent());
    if (fits_in(extent(), shape())) {
      throw InputError(
          tr("{}: where the file puts it, the pattern does not fit on a board of {}; it needs at least {}, "
             "or centre it with {}",
             file_->name, shape_text(shape()), shape_text(needed), start_at_setting(centred)));
    }
    throw InputError(fmt::format("{}: {}", file_->name,
                                 tr("the pattern does not fit on a board of {}; it needs at least {}",
                                    shape_text(shape()), shape_text(needed))));
  }

  bool cells_have_genes() { return (file_ != nullptr && (file_->has_genes || start().genes)) || draft_.lists_genes(); }

  Inheritance default_inheritance(bool prefer_genes) {
    const Sites& sites = scenario().sites;
    const bool genes = (prefer_genes && !shape().flat()) || cells_have_genes() || can_appear(sites, Site::poisoned) ||
                       can_appear(sites, Site::radioactive);
    return genes ? Inheritance::crossover : Inheritance::none;
  }

  const ScenarioDraft& draft_;
  const PatternFile* file_;
  Setup setup_;
  bool centre_ = false;  // Whether the place that the file gives is set aside.
};

}  // namespace

Setup resolve_draft(const ScenarioDraft& draft, const PatternFile* pattern, const SetupRequest& request) {
  try {
    return DraftResolver(draft, pattern).resolve(request);
  } catch (const SettingError& error) {
    throw draft.located(error);
  }
}

}  // namespace vida
