#include <fmt/ranges.h>

#include "ui/panels/job/job_pane.hpp"

namespace pipefit {
namespace {

/// The open lot's matrix both ways, with each time under its button.
void draw_with_and_without(Ui& ui) {
  const bool has_lot = ui.job.lot() != nullptr;
  button_row(ui, {{"With OpenCL", {"compute", "opencl"}, has_lot}, {"Without", {"compute", "cpu"}, has_lot}});
  const auto& [rule, with, without] = ui.job.results.timed;
  if (!with && !without) return;
  const double ratio = with && without ? without->compute_ms / with->compute_ms : 1;
  for (const auto& [lap, name, wins] :
       {std::tuple{&with, "With OpenCL", ratio > 1}, {&without, "Without", ratio < 1}})
    if (const Rect& above = ui.places.at(name); *lap)
      draw::text(above.at(0.5F, 1) + px(0, 2), {0.5F, 0}, duration_text((*lap)->compute_ms),
                 wins ? theme::pass : theme::text, Face::strong);
  ImGui::Dummy({room().x, px(13)});
  hint(fmt::format("With: {}\nWithout: {}", with ? with->device : "not timed yet",
                   without ? without->device : "not timed yet"));
  if (!with || !without) return;
  const std::string verdict =
      fmt::format("OpenCL {} is {} {}", ui.live.has_gpu() ? "on the GPU" : "with no GPU",
                  times_text(std::max(ratio, 1 / ratio)), ratio >= 1 ? "as fast" : "as slow");
  paragraph(verdict, theme::text);
  ui.labels.push_back({verdict, last_item()});
}

void draw_compute(Ui& ui) {
  heading("2  Compute");
  explain("compute");
  ImGui::BeginDisabled(ui.job.lot() == nullptr);
  button(ui, "Compute", {"compute"}, -1);
  ImGui::EndDisabled();
  if (const std::optional<Lap>& lap = ui.job.results.last_lap) {
    paragraph(fmt::format("{} pairs in {} on {}", pairs_text(ui.job.lot()->pipes()),
                          duration_text(lap->compute_ms), lap->engine),
              theme::text);
    hint(lap->device);
  }
  draw_with_and_without(ui);
}

void draw_sort(Ui& ui) {
  heading("3  Sort");
  explain("string");
  setting_row(ui, "limit");
  if (const std::vector<std::string> rules = rules_in_force(ui.job.settings); rules.size() > 1)
    paragraph(fmt::format("{}", fmt::join(std::span(rules).subspan(1), "\n")), theme::text);
  button(ui, "Sort", {"sort"}, -1,
         ui.job.plan() == nullptr || ui.job.is_out_of_date ? Weight::primary : Weight::plain);
  if (ui.job.plan() != nullptr) draw_result(ui);
}

void recipe_field(Ui& ui, const char* title, std::string_view term, std::string& text) {
  caption(title, term);
  if (const auto typed = field(ui, title, text)) text = *typed;
}

}  // namespace

void LotPane::draw_recipe(Ui& ui) {
  if (const auto& recipe = ui.job.recipe;
      std::exchange(lot_revision_, ui.job.lot_revision) != ui.job.lot_revision && recipe) {
    model_ = static_cast<std::size_t>(recipe->model);
    has_outside_ = recipe->has_outside;
    std::tie(pipes_, points_, seed_) = std::tuple(
        std::to_string(recipe->pipes), std::to_string(recipe->points), std::to_string(recipe->seed));
  }
  heading("1  Generate");
  caption("Model", "model");
  if (const auto model = choice(ui, "model", model_names, model_))
    model_ = static_cast<std::size_t>(parse_model(*model));
  recipe_field(ui, "Pipes", "", pipes_);
  button(ui, "Generate",
         {"generate", std::string(model_names.at(model_)), pipes_, points_, seed_,
          has_outside_ ? "outside" : "bore"},
         -1);
}

void LotPane::draw_more(Ui& ui) {
  ImGui::Separator();
  const bool is_open = ImGui::TreeNodeEx("More options", ImGuiTreeNodeFlags_NoTreePushOnOpen);
  ui.places["more"] = last_item();
  if (!is_open) return;
  recipe_field(ui, "Points", "samples", points_);
  recipe_field(ui, "Seed", "seed", seed_);
  ImGui::Checkbox("With an outside", &has_outside_);
  setting_row(ui, "engine");
  setting_row(ui, "method");
  button(ui, "Rules…", {"dialog", "rules"}, -1);
}

void LotPane::draw(Ui& ui) {
  draw_recipe(ui);
  draw_compute(ui);
  draw_sort(ui);
  draw_more(ui);
}

}  // namespace pipefit
