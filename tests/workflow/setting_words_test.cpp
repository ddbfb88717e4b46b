#include "report/setting_words.hpp"

#include <gtest/gtest.h>

namespace pipefit {
namespace {

TEST(SettingWords, EveryRuleHasThemAndEveryChoiceReadsBack) {
  for (const Setting& setting : all_settings())
    EXPECT_TRUE(words_for(setting.name) != nullptr || !setting.shapes_the_papers() || setting.is_list ||
                setting.value_name == "FILE")
        << setting.name;
  for (const SettingWords& words : all_setting_words())
    for (std::size_t at = 0; at < words.choices.size(); ++at)
      EXPECT_EQ(words.phrase(patched({}, {{&words.setting(), words.values().at(at)}})),
                fmt::format("{}: {}", words.title, words.choices[at]));
}

TEST(SettingWords, TakeThePlaceOfOptionsInAMessage) {
  EXPECT_EQ(with_titles_for_options("--keep and --ring exclude one another; P--ring, --rings -- --limit"),
            "“Keep the best” and “Close the string on itself” exclude one another; P--ring, --rings -- "
            "“Hi-lo limit”");
}

}  // namespace
}  // namespace pipefit
