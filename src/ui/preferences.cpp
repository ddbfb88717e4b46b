#include "ui/preferences.hpp"

#include <glib.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "io/output_file.hpp"

namespace pipefit {
namespace {

std::filesystem::path file() {
  return std::filesystem::path(g_get_user_config_dir()) / "pipefit" / "window.json";
}

}  // namespace

Preferences Preferences::load() try {
  const auto json = nlohmann::json::parse(std::ifstream(file()));
  Preferences read{
      glm::clamp(glm::ivec2(json.at("width").get<int>(), json.at("height").get<int>()), 320, 8192),
      std::array<PaneState, 4>{},
      {},
      json.at("recent").get<std::vector<Words>>(),
      json.value("light", false)};
  for (std::size_t at = 0; at < read.panes->size(); ++at) {
    const auto& pane = json.at("panes").at(at);
    const auto size = pane.at("size").get<float>();
    read.panes->at(at) = {pane.at("shown").get<bool>(), Pane(at) == Pane::matrix
                                                            ? std::clamp(size, 0.1F, 0.9F)
                                                            : std::clamp(size, 60.0F, 4000.0F)};
  }
  if (json.contains("ui_scale")) read.ui_scale = std::clamp(json.at("ui_scale").get<float>(), 0.5F, 4.0F);
  std::erase(read.recent, Words());
  return read;
} catch (const nlohmann::json::exception&) {
  return {};
}

void Preferences::save() const try {
  nlohmann::json json{{"width", extent.x}, {"height", extent.y}, {"recent", recent}, {"light", is_light}};
  for (const PaneState& pane : panes.value())
    json["panes"].push_back({{"shown", pane.shown}, {"size", pane.size}});
  if (ui_scale) json["ui_scale"] = *ui_scale;
  std::filesystem::create_directories(file().parent_path());
  OutputFile output(file());
  output.write(json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
  output.commit();
} catch (const std::runtime_error&) {
  return;
}

}  // namespace pipefit
