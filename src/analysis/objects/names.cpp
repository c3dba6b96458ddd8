#include "analysis/objects/names.h"

#include <cstdlib>

namespace vida {
namespace {

struct ObjectName {
  std::string_view code;
  std::string_view name;
  Counts birth = counts(3);
  Counts survival = counts(2, 3);

  Rule rule() const { return {birth, survival}; }
};

/// Conway's are the commonest in Catagolue's census b3s23/C1, by the names that its contributors use. The 3D
/// gliders are those that xlockmore's life3d gives after Carter Bays.
constexpr ObjectName kObjectNames[] = {
    {"xs4_33", "Block"},
    {"xp2_7", "Blinker"},
    {"xs6_696", "Beehive"},
    {"xq4_153", "Glider"},
    {"xs7_2596", "Loaf"},
    {"xs5_253", "Boat"},
    {"xs6_356", "Ship"},
    {"xs4_252", "Tub"},
    {"xs8_6996", "Pond"},
    {"xs7_25ac", "Long boat"},
    {"xp2_7e", "Toad"},
    {"xs12_g8o653z11", "Ship-tie"},
    {"xp2_318c", "Beacon"},
    {"xs6_25a4", "Barge"},
    {"xs14_g88m952z121", "Bi-loaf 1"},
    {"xs8_69ic", "Mango"},
    {"xs7_178c", "Eater 1"},
    {"xq4_6frc", "Lightweight spaceship"},
    {"xs8_25ak8", "Long barge"},
    {"xs6_39c", "Aircraft carrier"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "Pulsar"},
    {"xs14_69bqic", "Paperclip"},
    {"xq4_27dee6", "Middleweight spaceship"},
    {"xs8_35ac", "Long ship"},
    {"xs9_31ego", "Integral sign"},
    {"xs8_3pm", "Shillelagh"},
    {"xs10_g8o652z01", "Boat-tie"},
    {"xs6_bd", "Snake"},
    {"xs14_g88b96z123", "Big S"},
    {"xs16_g88m996z1221", "Bi-pond"},
    {"xs9_178ko", "Trans-boat with tail"},
    {"xs11_g8o652z11", "Boat-ship-tie"},
    {"xs9_4aar", "Hat"},
    {"xs10_35ako", "Long long ship"},
    {"xq4_27deee6", "Heavyweight spaceship"},
    {"xs9_25ako", "Long long boat"},
    {"xs8_178k8", "Tub with tail"},
    {"xs12_raar", "Table on table"},
    {"xs18_rhe0ehr", "Dead spark coil"},
    {"xs8_312ko", "Canoe"},
    {"xs16_j1u0696z11", "Beehive and dock"},
    {"xs14_6970796", "Cis-mirrored R-bee"},
    {"xs15_354cgc453", "Moose antlers"},
    {"xs10_32qr", "Block on table"},
    {"xs14_j1u066z11", "Block and dock"},
    {"xs16_69egmiczx1", "Scorpion"},
    {"xs10_178kk8", "Beehive with tail"},
    {"xs17_2ege1ege2", "Twin hat"},
    {"xs10_69ar", "Loop"},
    {"xs7_3lo", "Long snake"},
    {"xs14_69bo8a6", "Fourteener"},
    {"xp15_4r4z4r4", "Pentadecathlon"},
    {"xs14_39e0e93", "Bookends"},
    {"xs9_178kc", "Cis-boat with tail"},
    {"xs14_6is079c", "Cis-rotated hook"},
    {"xs11_g0s453z11", "Elevener"},
    {"xs20_3lkkl3z32w23", "Mirrored dock"},
    {"xs12_330f96", "Block and cap"},
    {"xs11_ggm952z1", "Trans-loaf with tail"},
    {"xs10_358gkc", "Cis-shillelagh"},
    {"xs14_69e0eic", "Trans-mirrored R-bee"},
    {"xp2_2a54", "Clock"},
    {"xs12_330fho", "Trans-block and long hook"},
    {"xs10_g0s252z11", "Integral with tub"},
    {"xs10_0drz32", "Carrier siamese snake"},
    {"xs14_39e0eic", "Trans-hook and R-bee"},
    {"xs12_178c453", "Eater siamese eater"},
    {"xs12_178br", "Block and two tails"},
    {"xs15_j1u06a4z11", "Cis-boat and dock"},
    {"xs12_3hu066", "Cis-block and long hook"},
    {"xs8_31248c", "Long long snake"},
    {"xs10_3215ac", "Boat with long tail"},
    {"xs9_312453", "Long shillelagh"},
    {"xs13_g88m96z121", "Beehive at loaf"},
    {"xs15_259e0eic", "Trans-R-bee and R-loaf"},
    {"xs10_3542ac", "Long integral"},
    {"xs9_25a84c", "Tub with long tail"},
    {"xs14_39e0e96", "Cis-hook and R-bee"},
    {"xs8_32qk", "Hook with tail"},
    {"xs11_69lic", "Loaf siamese loaf"},
    {"xs9_g0g853z11", "Long canoe"},
    {"xs11_178jd", "11-loop"},
    {"xs13_4a960ui", "Ortho-loaf and table"},
    {"xs11_178kic", "Cis-loaf with tail"},
    {"xs16_69bob96", "Symmetric scorpion"},
    {"xs10_1784ko", "Claw with tail"},
    {"xs15_3lkm96z01", "Bee hat"},
    {"xs18_69is0si96", "Cis-mirrored R-mango"},
    {"xs14_g8o0e96z121", "Trans-rotated R-bee"},
    {"xs16_259e0e952", "Cis-mirrored R-loaf"},
    {"xs13_69e0mq", "R-bee and snake"},
    {"xs12_256o8a6", "Eater on boat"},
    {"xs12_2egm93", "Snorkel loop"},
    {"xs12_6960ui", "Beehive and table"},
    {"xs11_2530f9", "Cis-boat and table"},
    {"xs10_ggka52z1", "Trans-barge with tail"},
    {"xs15_3lk453z121", "Trans-boat and dock"},
    {"xs14_6960uic", "Beehive and cap"},
    {"x3q4_66-996", "Bays's 4555 glider", counts(5), counts(4, 5)},
    {"x3q4_153-153", "Bays's 5766 glider", counts(6), counts(5, 7)},
    {"x3q4_66z33-1p6z443-o", "Linked glider", counts(5), counts(4, 5)},
    {"x3q7_035-33t4-5ta-04", "Crab glider", counts(5), counts(4, 5)},
    {"x3q3_08o641j4cz32c82611-0gw220oz01044", "Quad glider", counts(5), counts(4, 5)},
    {"x3q8_6bq-6bq", "Bays's second 5766 glider", counts(6), counts(5, 7)},
    {"x3q2_4rr4-ahha", "Bays's 5655 glider", counts(5), counts(5, 6)},
    {"x3q2_66-f66", "Bays's 6855 glider", counts(5), counts(6, 8)},
    {"x3q2_66-f66", "Bays's 8855 glider", counts(5), counts(8)},
    {"x3q4_6996-9w9", "Bays's 2355 glider", counts(5), counts(2, 3)},
    {"x3q4_66ff66-9y09", "Bays's 4455 glider", counts(5), counts(4)},
};

}  // namespace

std::string_view name_of_object(std::string_view code, const Rule& rule) {
  for (const ObjectName& entry : kObjectNames) {
    if (entry.code == code && entry.rule() == rule) return entry.name;
  }
  return {};
}

std::optional<Rule> rule_of_named(std::string_view code) {
  for (const ObjectName& entry : kObjectNames) {
    if (entry.code == code) return entry.rule();
  }
  return std::nullopt;
}

std::string_view name_of_puffer(const Rule& rule, std::uint64_t period, Position displacement) {
  const auto diagonal = static_cast<std::int64_t>(period / 12);
  if (rule != Rule{} || std::abs(displacement.row) != diagonal || std::abs(displacement.column) != diagonal) return {};
  return period == 288 ? "Block-laying switch engine" : period == 384 ? "Glider-producing switch engine" : "";
}

}  // namespace vida
