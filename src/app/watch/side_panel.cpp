#include <algorithm>

#include "app/watch/captions.h"
#include "app/watch/help.h"
#include "model/sites.h"
#include "render/caption.h"
#include "terminal/shown_cells.h"
#include "terminal/text_board.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {
namespace {

struct SiteEffect {
  std::string_view label;
  std::uint64_t SiteFigures::*count;
};

/// In the order of kSiteKinds.
constexpr std::array<SiteEffect, 5> kPanelSiteEffects{{
    {translatable("births blocked"), &SiteFigures::blocked},
    {translatable("genes poisoned"), &SiteFigures::poisoned},
    {translatable("births helped"), &SiteFigures::helped},
    {translatable("copies"), &SiteFigures::copies},
    {translatable("mutations"), &SiteFigures::mutations},
}};

/// Lines of a label on the left and a value on the right.
class PanelWriter {
 public:
  explicit PanelWriter(Rectangle area) : page_(area.width, area.height) {}

  const Screen& page() const { return page_; }

  void entry(std::string_view label, std::string_view value, int indent = 0) {
    const int end = page_.write(2 + indent, row_, label, kFaintTextColour);
    const int column = page_.columns() - 1 - static_cast<int>(display_width(value));
    if (column <= end) ++row_;
    page_.write(std::max(column, 2), row_++, value);
  }

  void legend(char32_t symbol, Colour colour, std::string_view label) {
    page_.fill({2, row_, 1, 1}, {symbol, colour});
    page_.write(4, row_++, label, colour);
  }

  void gap() { ++row_; }

 private:
  Screen page_;
  int row_ = 0;
};

}  // namespace

void draw_side_panel(Screen& screen, const WatchSession& session, const Frame& frame) {
  const Rectangle area = session.view().layout().panel;
  if (area.width == 0) return;
  const Scenario& scenario = session.scenario();
  const Figures& figures = frame.figures;
  const bool roomy = area.height >= 23;
  PanelWriter panel(area);
  panel.entry(tr("board"), board_text(scenario));
  panel.entry(tr("rule"), to_string(scenario.rule, scenario.shape));
  panel.entry(tr("seed"), std::to_string(scenario.seed));
  if (scenario.has_genes()) panel.entry(tr("inheritance"), inheritance_name(scenario.inheritance));
  if (roomy) panel.gap();
  panel.entry(tr("births"), grouped(figures.born));
  panel.entry(tr("deaths"), grouped(figures.died));
  panel.entry(tr("mean births"), decimal(figures.mean_born(), 2));
  panel.entry(tr("mean deaths"), decimal(figures.mean_died(), 2));
  panel.gap();
  for (const SiteKind& kind : kSiteKinds) {
    if (!can_appear(scenario.sites, kind.site)) continue;
    const SiteEffect& effect = kPanelSiteEffects[kind_index(kind.site)];
    panel.legend(cell_symbol({{}, kind.site}), site_colour(kind.site), site_label(kind.site));
    panel.entry(tr(effect.label), grouped(figures.sites.*effect.count), 4);
  }
  if (can_appear(scenario.sites, Site::portal)) panel.legend(U'@', kTextColour, tr("portal's copy"));
  if (session.view().style().changes) {
    panel.legend(U'+', kBornColour, tr("newborn"));
    panel.legend(U'-', kDiedColour, tr("just died"));
  }
  const bool blocks = session.view().style().blocks;
  if (!scenario.start.inert.empty()) {
    panel.legend(blocks ? U'▓' : cell_symbol({{State::inert}}), kInertColour, tr("inert cell"));
  }
  if (scenario.rule.states > 2) {
    panel.legend(blocks ? U'█' : cell_symbol({{State::fading}}), fading_colour(1, scenario.rule.states),
                 tr("fading cell"));
  }
  screen.paste(panel.page(), area.x, area.y);
  screen.fill({area.x, area.y, 1, area.height}, {blocks ? U'│' : U'|', kLineColour});
}

}  // namespace vida
