#include <algorithm>
#include <functional>
#include <set>

#include "formats/io/line_reader.h"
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

/// Without edges no board's size bounds the memory, and a few bytes of RLE could fill it all.
constexpr std::uint64_t kMostCellsInLongRuns = 10'000'000;

class DraftResolver {
 public:
  DraftResolver(const ScenarioDraft& draft, const PatternFile* file) : draft_(draft), file_(file) {
    setup_.scenario = draft.values;
    if (file != nullptr) start().pattern.reset();
    if (file != nullptr && !draft.has("start.at")) start().at.reset();
  }

  Setup resolve(const SetupRequest& request) {
    setup_.seed_drawn = !draft_.seed;
    scenario().seed = draft_.seed ? *draft_.seed : request.draw_seed ? request.draw_seed() : random_seed();
    choose_board();
    choose_rule();
    // A rule that cannot be played is the graver fault, and is named first.
    if (file_ != nullptr && !file_->board_problem.empty()) replace_unsupported_board();
    choose_edges();
    require_planes();
    scenario().inheritance = draft_.inheritance.value_or(default_inheritance(request.prefer_genes));
    std::vector<Cells> placed = cells_to_place();
    validate(scenario());
    if (file_ != nullptr) place_pattern();
    validate(scenario());
    warn_of_idle_inputs(draft_, file_, setup_);
    if (!placed.empty()) warn(lay_placements(draft_.placements, std::move(placed), scenario()));
    validate(scenario());
    return std::move(setup_);
  }

 private:
  void warn(const std::vector<std::string>& warnings) {
    setup_.warnings.insert(setup_.warnings.end(), warnings.begin(), warnings.end());
  }

  Scenario& scenario() { return setup_.scenario; }
  Start& start() { return setup_.scenario.start; }
  Shape shape() const { return setup_.scenario.shape; }
  Shape extent() const { return file_->pattern->extent(); }
  bool laid_into_depth() const { return file_->flat && !shape().flat(); }

  void choose_board() {
    if (!draft_.size && file_ == nullptr && draft_.placements.empty()) {
      if (!draft_.name.empty()) throw SettingError("size", tr("it is missing; add a line such as size = [20, 30, 10]"));
      throw InputError(tr("the game needs a board; give {}, such as {}, or a file or a preset", draft_.word("size"),
                          draft_.word("size", "20x30x10")));
    }
    const std::optional<Shape> given = draft_.size || file_ == nullptr ? draft_.size : file_->board;
    board_given_ = given.has_value();
    setup_.torus_wanted =
        draft_.size || draft_.edges || (given && file_->kind != FileKind::rle3 && file_->kind != FileKind::cells);
    const bool deep =
        std::any_of(draft_.placements.begin(), draft_.placements.end(), std::mem_fn(&Placement::needs_depth));
    // Around placements alone, only whether it is flat is known until their phases are played.
    scenario().shape = given ? *given : file_ != nullptr ? board_around_pattern(deep) : ample_board({}, !deep);
  }

  Shape board_around_pattern(bool deep) {
    const std::optional<Position> corner = given_corner() ? given_corner() : file_->corner;
    Shape held = corner ? board_reaching(*corner, extent()) : extent();
    const bool flat = held.flat() && file_->flat && !is_list_for_3d_rule() && !deep;
    if (!corner && file_->from_middle) {
      const std::optional<Shape> around = board_near_middle(*file_->from_middle, extent());
      centre_ = !around;
      held = around.value_or(held);
    }
    return ample_board(held, flat);
  }

  /// Cells that are all in plane 1 are flat, unless their list names the plane and the rule is only for 3D boards.
  bool is_list_for_3d_rule() const {
    return file_->lists_planes && draft_.rule && !to_rule(*draft_.rule, true) && to_rule(*draft_.rule, false);
  }

  std::optional<Position> given_corner() const {
    const std::optional<Position>& at = setup_.scenario.start.at;
    return at ? std::optional(*at + file_->origin()) : std::nullopt;
  }

  void replace_unsupported_board() {
    if (!draft_.size && !draft_.edges) {
      throw InputError(tr("{}; {} plays the pattern on a torus instead", file_->board_problem, draft_.word("size")));
    }
    setup_.warnings.push_back(
        draft_.edges.value_or(Edges::wrap) == Edges::wrap
            ? tr("{}; it is played on a torus of {} instead", file_->board_problem, shape_text(shape()))
            : tr("{}; it is played with {} instead", file_->board_problem,
                 draft_.word("edges", kEdgesNames[static_cast<std::size_t>(*draft_.edges)])));
  }

  void choose_edges() {
    const Sites& sites = scenario().sites;
    const bool born_alone = (possible_births(scenario()) & counts(0)) != 0;
    const bool open = !born_alone && !can_appear(sites, Site::portal) && !start().density && !start().count;
    std::optional<Edges> stated = file_ != nullptr && !laid_into_depth() ? file_->edges : std::nullopt;
    // A game that was written without edges only tells its home, so it is a pattern like any that has no board.
    const bool boardless = !draft_.size && (!board_given_ || stated == Edges::none);
    if (stated == Edges::none) stated.reset();
    scenario().edges = draft_.edges.value_or(stated.value_or(boardless && open ? Edges::none : Edges::wrap));
  }

  std::vector<Cells> cells_to_place() {
    std::vector<Cells> placed;
    Shape held;
    for (const Placement& placement : draft_.placements) {
      placed.push_back(placed_cells(placement, scenario()));
      const Shape reach = board_reaching(placement.at.value_or(Position{}), placed.back().extent());
      held = {std::max(held.rows, reach.rows), std::max(held.columns, reach.columns),
              std::max(held.planes, reach.planes)};
      warn_of_placed_file(placement);
    }
    if (board_given_) return placed;
    if (file_ == nullptr) scenario().shape = ample_board(held, shape().flat());
    if (scenario().edges != Edges::none) {
      setup_.notes.push_back(
          tr("no size was given, so the board is {}; {} changes it", shape_text(shape()), draft_.word("size")));
    }
    return placed;
  }

  void warn_of_placed_file(const Placement& placement) {
    const PatternFile& file = *placement.file;
    if (!warned_of_.insert(&file).second) return;
    warn(file.warnings);
    const std::optional<Rule> own = file.flat == shape().flat() ? to_rule(file.rule, file.flat) : std::nullopt;
    if (draft_.rule || !own || *own == scenario().rule) return;
    setup_.warnings.emplace_back(placement
                                     .refusal(tr("{} is made for {}, and follows this game's rule, {}", file.name,
                                                 to_string(*own, shape()), to_string(scenario().rule, shape())))
                                     .what());
  }

  std::string start_at_setting(Position at) const {
    return draft_.word("start.at", fmt::format("{},{}{}", at.row + 1, at.column + 1,
                                               shape().flat() ? "" : fmt::format(",{}", at.plane + 1)));
  }

  void choose_rule() {
    scenario().rule = default_rule(shape());
    const PatternFile* first = file_;
    for (const Placement& placement : draft_.placements) {
      if (first == nullptr || first->flat != shape().flat()) first = placement.file.get();
    }
    if (draft_.rule) {
      scenario().rule = given_rule();
    } else if (first != nullptr && (!first->flat || shape().flat())) {
      take_rule_of(*first);
    }
  }

  void take_rule_of(const PatternFile& file) {
    if (file.rule.empty()) return warn_of_assumed_rule(file);
    try {
      scenario().rule = parse_rule(file.rule, shape());
    } catch (const InputError& error) {
      throw InputError(at_line(file.name, file.rule_line, error.what()));
    }
    if ((scenario().rule.birth & counts(0)) == 0 || !shape().flat()) return;
    setup_.warnings.push_back(at_line(
        file.name, file.rule_line,
        tr("this rule has birth on 0, and is played as written; Golly emulates such rules, and shows another game")));
  }

  void warn_of_assumed_rule(const PatternFile& file) {
    const std::string rule = to_string(scenario().rule, shape());
    if (!file.rule_remark.empty()) {
      setup_.warnings.push_back(tr("{}, so {} is played; {} changes it", file.rule_remark, rule, draft_.word("rule")));
    } else if (file.kind == FileKind::rle3 && !file.board) {
      setup_.warnings.push_back(
          tr("{}, so {} is played; {} changes it", tr("{} names no rule", file.name), rule, draft_.word("rule")));
    } else if (file.kind == FileKind::rle3) {
      setup_.warnings.push_back(tr("{} names no rule, so {} is played; for the one that Golly assumes, add {}",
                                   file.name, rule, draft_.word("rule", "3D5..7/6")));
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
    start().at = given_corner();
    if (!start().at) {
      if (scenario().edges != Edges::none) require_room();
      start().at = centre_ ? centred_corner(shape(), extent()) : file_->corner_on(shape());
    }
    if (scenario().edges == Edges::none && file_->cells_in_long_runs > kMostCellsInLongRuns) {
      throw InputError(tr("{}: its runs of {} cells or more hold over {}, the limit without edges; {} gives it a board",
                          file_->name, grouped(kLongRun), grouped(kMostCellsInLongRuns), draft_.word("size")));
    }
    start().pattern = file_->pattern;
    if (const std::optional<std::string> problem = file_->why_not_under(scenario().rule, shape()))
      throw InputError(*problem);
    warn(file_->warnings);
    if (laid_into_depth()) {
      setup_.notes.push_back(tr("{} is flat: it lies in plane {} and follows this game's rule, {}", file_->name,
                                start().at->plane + 1, to_string(scenario().rule, shape())));
    }
  }

  void require_room() const {
    if (!file_->edge_problem.empty()) throw InputError(file_->edge_problem);
    if (centre_ && fits_in(extent(), shape())) return;
    Shape needed = extent();
    if (file_->corner) needed = board_reaching(*file_->corner, extent());
    if (file_->from_middle) needed = board_around_middle(*file_->from_middle, extent());
    if (fits_in(needed, shape()) && shape().contains(file_->corner_on(shape()))) return;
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

  bool cells_have_genes() {
    const auto has_genes = [](const Placement& placement) { return placement.genes || placement.file->has_genes; };
    return (file_ != nullptr && (file_->has_genes || start().genes)) || draft_.lists_genes() ||
           std::any_of(draft_.placements.begin(), draft_.placements.end(), has_genes);
  }

  Inheritance default_inheritance(bool prefer_genes) {
    if (scenario().selection > 0) return Inheritance::clone;
    const Sites& sites = scenario().sites;
    const bool genes = (prefer_genes && !shape().flat()) || cells_have_genes() || can_appear(sites, Site::poisoned) ||
                       can_appear(sites, Site::radioactive);
    return genes ? Inheritance::crossover : Inheritance::none;
  }

  const ScenarioDraft& draft_;
  const PatternFile* file_;
  Setup setup_;
  std::set<const PatternFile*> warned_of_;
  bool board_given_ = false;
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
